"""A noisy family table, simulated: voices, rooms, wordings, whole games, and the baselines to compare with."""
