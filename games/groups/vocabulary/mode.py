from typing import Any

from games.dictionaries import editions
from games.groups.mode import GroupMode
from games.groups.vocabulary import clues
from games.models import Game
from games.models.groups import Attempt


class ListMode(GroupMode):
    """A word of a round in points. A misspelling is worth a row, so no guess is looked up."""

    has_review = False

    def uses_dictionary(self, game: Game) -> bool:
        return False

    def merge_guest(self, *, guest_id: int, player_id: int) -> None:
        """GroupMode has moved the places."""

    def row_parts_of(self, game: Game, attempt: Attempt) -> dict[str, Any]:
        parts = super().row_parts_of(game, attempt)
        return parts if game.is_over else parts | {"clues": clues.of(game, attempt)}

    def page_parts_of(self, game: Game, attempt: Attempt) -> dict[str, Any]:
        parts = super().page_parts_of(game, attempt)
        alphabet = editions.load(game.edition_id).alphabet
        return parts if game.is_over else parts | {"bank": clues.bank(attempt, alphabet)}
