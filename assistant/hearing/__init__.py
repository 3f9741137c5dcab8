"""The microphone, voice detection and the recognition engines."""
