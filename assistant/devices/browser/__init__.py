"""The large-print board, and the small server that shows it."""
