"""Makes the network that tells voices apart. Run it as `python -m training.voices`."""
