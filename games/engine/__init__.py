"""The rules and the solver: plain Python and NumPy, with no knowledge of Django."""
