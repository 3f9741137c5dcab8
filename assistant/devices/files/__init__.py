"""Transcripts and recorded games, played as if they were live."""
