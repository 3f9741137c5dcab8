"""Honest games must raise no flag, and a planted slip must be flagged as soon as it can be proved."""
