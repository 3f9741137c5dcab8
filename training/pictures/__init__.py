"""Remakes the weights that read a learnt deck."""
