"""Matches: friends, or one player and the computer, who play at the same moment."""
