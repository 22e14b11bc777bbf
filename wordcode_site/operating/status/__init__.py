"""The admin's status page. It shows totals, and nothing of any one player or game."""
