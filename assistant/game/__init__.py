"""Rules, events and state. Pure: no words, no I/O, no clock."""
