"""A whole game against computer players."""
