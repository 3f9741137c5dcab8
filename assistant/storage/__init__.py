"""Each saved format, with a schema of its own, so that nothing else that changes can change them."""
