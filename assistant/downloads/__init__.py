"""Gets, checks and prepares the speech models."""
