"""Rounds in points, which teach a list: clues, revealed letters and the pupil's own list."""
