"""The command line, settings, saved games, the model store and the loop that wires them."""
