"""What the rows of a game prove, and why.

`teaching` and `steps` reason forward as a person does, and hints and reviews are built on them.
`logic` knows all that the rows prove, with or without a simple reason.

Rows count from 1 and positions from 0. Words are five letters of one alphabet. Only
`wrong_notes`, which is for finished games, sees the secret.
"""

from games.engine.deduction import reasons
from games.engine.deduction.facts import Cell, Fact, FactKind, without_redundant
from games.engine.deduction.logic import contradiction
from games.engine.deduction.notes import Notes, WrongNote, wrong_notes

__all__ = [
    "Cell",
    "Fact",
    "FactKind",
    "Notes",
    "WrongNote",
    "contradiction",
    "reasons",
    "without_redundant",
    "wrong_notes",
]
