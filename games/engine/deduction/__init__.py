"""What the rows of a game prove, and why.

`teaching` and `steps` reason forward as a person does, and hints and reviews are built on them.
`next_fact` and `new_facts` start from all that the rows prove, with or without a simple reason.

Rows count from 1 and positions from 0. Words are five letters of one alphabet. Only
`wrong_notes`, which is for finished games, sees the secret.
"""

from games.engine.deduction import reasons
from games.engine.deduction.facts import Cell, Fact, FactKind, without_redundant
from games.engine.deduction.hints import Hint, next_fact
from games.engine.deduction.logic import contradiction
from games.engine.deduction.notes import Notes, WrongNote, wrong_notes
from games.engine.deduction.progress import NewFacts, new_facts

Kind, Tile = FactKind, Cell  # Their names in release 1.0.0.

__all__ = [
    "Cell",
    "Fact",
    "FactKind",
    "Hint",
    "Kind",
    "NewFacts",
    "Notes",
    "Tile",
    "WrongNote",
    "contradiction",
    "new_facts",
    "next_fact",
    "reasons",
    "without_redundant",
    "wrong_notes",
]
