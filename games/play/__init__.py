"""What all games share: starting, guessing, noting, ending, and the board.

It asks a game's mode (`modes.py`) for whatever differs, and imports no feature. Each action is one
transaction that locks what it changes. A game that is not the given player's raises Http404,
exactly as one that does not exist.
"""

from games.play.guesses import guess
from games.play.new_games import WouldGiveUp, answers_at, give_up, start
from games.play.notes import Notes, note, set_assistants
from games.play.words import require_letters, wrong_length

__all__ = [
    "Notes",
    "WouldGiveUp",
    "answers_at",
    "give_up",
    "guess",
    "note",
    "require_letters",
    "set_assistants",
    "start",
    "wrong_length",
]
