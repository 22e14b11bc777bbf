"""A player's statistics, history and progress."""
