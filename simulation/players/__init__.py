"""People who play Go Fish from the written rules, and the things that they say."""
