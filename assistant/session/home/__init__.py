"""The home screen, and the ways from it to everything else."""
