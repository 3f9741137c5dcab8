"""Makes the shipped weights. `python -m training` makes the card reader's; `speech` and `gist` make the others."""
