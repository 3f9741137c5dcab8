"""An offline referee for a real game of Go Fish."""
