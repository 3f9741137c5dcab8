"""From "Who's playing?" to the first ask."""
