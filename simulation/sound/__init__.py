"""Synthetic voices, the rooms that they speak in, and a real sound server."""
