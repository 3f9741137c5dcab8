"""The keyboard and the screen of a terminal."""
