"""Suspecting a slip, taking a report of one, and ruling on it."""
