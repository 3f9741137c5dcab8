"""The coach, the lessons and the practice game. Like the referee, they have no I/O and no clock."""
