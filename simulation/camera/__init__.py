"""Drawn cards, filmed on a table or sent as a phone sends them."""
