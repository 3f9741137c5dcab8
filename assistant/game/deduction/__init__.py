"""Decides, from public moves alone, whether any deal could explain a game. docs/deduction.md gives the method."""
