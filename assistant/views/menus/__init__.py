"""All that can be done just now, as menus: for the board's buttons, for a phone, and for the arrow keys."""
