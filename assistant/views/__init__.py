"""A step as JSON, a board, a menu or a sound."""
