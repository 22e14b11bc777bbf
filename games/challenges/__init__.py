"""Challenges: one word that a link offers to any number of friends."""
