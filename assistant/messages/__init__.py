"""What passes between the layers: meanings, observations, lines and steps."""
