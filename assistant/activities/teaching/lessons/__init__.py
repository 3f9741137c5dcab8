"""Short spoken lessons, which are data in lessons.toml."""
