"""Learnt decks at the table: which is in play, teaching a new one, and counting up by camera."""
