"""Simulated players, rooms and cameras, and ways to drive the referee. Tests, benchmarks and training share them."""
