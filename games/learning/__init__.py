"""Learning: the lessons, and practice from a row of a finished game."""
