"""What each kind of move does to a draft."""
