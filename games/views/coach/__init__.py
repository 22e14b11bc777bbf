"""Hints, reviews and the solver. Each imports `games.coach`, and so NumPy, only in its turn."""
