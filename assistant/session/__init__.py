"""Builds a session, and runs it: one loop with a clock."""
