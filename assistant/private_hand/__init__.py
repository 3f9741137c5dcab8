"""One player's private hand. It follows the public log, and nothing here ever goes back into the game."""
