"""Hints, reviews and the solver."""
