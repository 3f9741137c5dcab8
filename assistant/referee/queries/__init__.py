"""Answers to the table's own questions. None of them changes the game."""
