"""Reads a deck that it has been shown: any card is found by its outline, and compared with the pictures."""
