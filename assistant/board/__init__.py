"""The large-print page, and the small server that shows it. It knows nothing of the game but what it is sent."""
