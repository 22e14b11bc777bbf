"""Groups: their members, rounds and standings. What changes a game is in `games.play`."""
