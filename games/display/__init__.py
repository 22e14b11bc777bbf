"""What a page may see of games: the board, its markup, statistics and results."""
