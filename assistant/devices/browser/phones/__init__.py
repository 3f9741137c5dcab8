"""Phones and tablets, as the table's eyes, ears and voice, or as one player's seat."""
