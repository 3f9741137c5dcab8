"""Whatever leads the talk: a game at the table, sitting down to one, a lesson or a practice game."""
