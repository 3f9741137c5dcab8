"""Measures the card reader. Run it as `python -m benchmarks.cards`."""
