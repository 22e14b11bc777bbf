"""Turns what the solver and the deduction engine find into words, tiles and charts."""
