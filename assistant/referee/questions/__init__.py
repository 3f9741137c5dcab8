"""The questions that the referee puts. Each is one class, with its words, answers and buttons."""
