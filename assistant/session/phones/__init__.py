"""Decides what each phone is for, and joins it to the session."""
