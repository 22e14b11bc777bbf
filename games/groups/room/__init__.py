"""A lesson in one room: the wall, the common start, and those who wait for the host."""
