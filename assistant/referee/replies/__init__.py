"""Composes what is said from what has happened."""
