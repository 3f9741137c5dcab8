"""Makes the gist model from the tuning wordings. Run it as `python -m training.gist`."""
