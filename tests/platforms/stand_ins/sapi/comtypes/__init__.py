"""A stand-in for COM, with only SAPI 5 in it."""
