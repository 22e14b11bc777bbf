"""Turns what the solver and the deduction engine find into words, tiles and charts.

Its modules import NumPy, so views import them only once help has been asked for.
"""
