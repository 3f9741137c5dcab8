"""The voice, short sounds and playback."""
