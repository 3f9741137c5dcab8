"""The conversation: utterances and time in, events and replies out. Pure."""
