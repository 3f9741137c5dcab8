"""Makes the adapter that tunes whisper-base to the table. Run it as `python -m training.speech`."""
