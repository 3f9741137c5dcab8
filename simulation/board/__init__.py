"""People at the board, in a real Chromium, and what is checked of each screen."""
