from games.models.dictionaries import Dictionary, Edition, Layout, RefusedWord, Role, Word
from games.models.games import (
    Assistant,
    Challenge,
    Colour,
    Game,
    Guess,
    Kind,
    Level,
    Move,
    Note,
    Player,
    Status,
)
from games.models.limits import Usage

__all__ = [
    "Assistant",
    "Challenge",
    "Colour",
    "Dictionary",
    "Edition",
    "Game",
    "Guess",
    "Kind",
    "Layout",
    "Level",
    "Move",
    "Note",
    "Player",
    "RefusedWord",
    "Role",
    "Status",
    "Usage",
    "Word",
]
