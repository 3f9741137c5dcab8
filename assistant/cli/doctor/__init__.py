"""`gofish doctor`: checks each part, and says how to fix it."""
