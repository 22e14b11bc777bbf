"""Puzzles: rows that prove one word. They are made ahead, dealt to players, and kept offline."""
