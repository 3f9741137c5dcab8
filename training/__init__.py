"""Makes the card reader's weights from synthetic scenes. Run it as `python -m training`."""
