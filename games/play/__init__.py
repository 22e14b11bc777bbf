"""The only code that changes a game. Each action is one transaction that locks what it changes.

A game that is not the given player's raises Http404, exactly as one that does not exist.
"""

from games.play.adopting import adopt
from games.play.challenging import (
    challenge_from_game,
    challenge_with_word,
    rename,
    require_challenge_word,
    take_up,
)
from games.play.guessing import guess, require_letters, wrong_length
from games.play.hinting import require_coach, require_hints, take_hint
from games.play.noting import Notes, note, set_assistants
from games.play.puzzling import keep_puzzles, next_puzzle, settle_puzzle, take_puzzle
from games.play.starting import WouldGiveUp, answers_at, give_up, start

require_five_letters = require_letters  # Its name in release 1.0.0.

__all__ = [
    "Notes",
    "WouldGiveUp",
    "adopt",
    "answers_at",
    "challenge_from_game",
    "challenge_with_word",
    "give_up",
    "guess",
    "keep_puzzles",
    "next_puzzle",
    "note",
    "rename",
    "require_challenge_word",
    "require_coach",
    "require_five_letters",
    "require_hints",
    "require_letters",
    "set_assistants",
    "settle_puzzle",
    "start",
    "take_hint",
    "take_puzzle",
    "take_up",
    "wrong_length",
]
