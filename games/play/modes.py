"""A mode says how games of one purpose differ from an ordinary game."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from games.dictionaries.editions import Lexicon
from games.engine.rules import WORD_LENGTH, Rules
from games.models import Game, Purpose
from games.models.games import COUNTED
from games.play.words import require_accepted, require_letters

# Signing in asks each in this order, and must lock groups before any game.
MODES = {
    Purpose.GROUP: "games.groups.mode.GroupMode",
    Purpose.LIST: "games.groups.vocabulary.mode.ListMode",
    Purpose.MATCH: "games.matches.mode.MatchMode",
    Purpose.GAME: "games.coach.mode.CoachedMode",
    Purpose.CHALLENGE: "games.challenges.mode.ChallengeMode",
    Purpose.PRACTICE: "games.learning.mode.PracticeMode",
    Purpose.PUZZLE: "games.puzzles.mode.PuzzleMode",
}


class Link(NamedTuple):
    url: str
    label: str


class Mode:
    """The answers here are those of an ordinary game."""

    # Which words are accepted, and what a move does. The game is locked.

    def require_word(self, word: str, game: Game, lexicon: Lexicon) -> None:
        """The first check of a guess."""
        if self.uses_dictionary(game):
            require_accepted(word, lexicon)
        else:
            require_letters(word, lexicon.alphabet, game.length)

    def require_row(self, word: str, game: Game, lexicon: Lexicon) -> None:
        """The last check: a word that passes it takes a row."""

    def after_move(self, game: Game) -> None:
        """In the transaction of any move that adds a row or ends the game."""

    def merge_guest(self, *, guest_id: int, player_id: int) -> None:
        """At sign-in, with both players locked, before the guest's games become the account's."""

    # Help, and whether the game counts.

    no_hints: object = ""
    """Why there are no hints, if there are none."""
    has_review = True
    rows_prove_word = False
    """If so, hints follow that proof, and offer nothing that would name the word."""

    def price_of_help(self, game: Game) -> str:
        """What a hint or a checking assistant would lose, beyond a record. Then none is free."""
        return ""

    def require_solver(self, *, player_id: int, words: Collection[str]) -> None:
        """Refuse the solver's page for rows of these words, if it would give a game away."""

    def uses_dictionary(self, game: Game) -> bool:
        """If not, any letters are taken, and the coach has nothing to go on."""
        return game.length == WORD_LENGTH and not game.phrase

    def given_rows(self, game: Game) -> int:
        """How many rows at the top were not played in this game."""
        return 0

    def counts(self, game: Game) -> bool:
        """In the statistics. The database has to know that too, so the model has the list."""
        return game.purpose in COUNTED

    # The board. Templates see these attributes as `board.mode`.

    page_template = "games/game.html"
    guide_template = "games/board/guide.html"
    remark_template = ""
    """For a line under the grid, which is sent again with every part of the board."""
    parts_template = ""
    """For other parts of `page_template` that are sent again with every row."""
    result_template = "games/board/ending.html"
    next_template = "games/board/next.html"
    """The buttons that follow the game."""

    def name(self, game: Game) -> str:
        return game.get_kind_display()

    def tag(self, game: Game) -> str:
        return "" if game.purpose == Purpose.GAME else game.get_purpose_display()

    def rules(self, game: Game) -> Rules:
        """Those by which the grid is drawn."""
        return game.rules

    def back(self, game_id: UUID) -> Link:
        return Link(reverse("start"), _("Start screen"))

    def row_parts(self, game: Game) -> dict[str, Any]:
        """More for every reply that has a row. It must hold no secret before the end."""
        return {}

    def board_parts(self, game: Game) -> dict[str, Any]:
        """The same, for a whole board alone."""
        return {}

    def page_parts(self, game: Game) -> dict[str, Any]:
        """The same, for `page_template` alone. A script's replies do without it."""
        return {}

    # The history.

    def results(self, games: Sequence[Game]) -> dict[UUID, str]:
        """For those of its games that came to more than their own end: a label for that."""
        return {}


def purpose_labels(games: Sequence[Game]) -> dict[UUID, str]:
    """What the history calls each game that is not an ordinary one."""
    labels = {game.pk: game.get_purpose_display() for game in games if game.purpose != Purpose.GAME}
    for purpose in {Purpose(game.purpose) for game in games}:
        labels |= _load(purpose).results([game for game in games if game.purpose == purpose])
    return labels


def of(game: Game) -> Mode:
    return _load(Purpose(game.purpose))


def every() -> list[Mode]:
    return [_load(purpose) for purpose in MODES]


@cache
def _load(purpose: Purpose) -> Mode:
    mode: Mode = import_string(MODES[purpose])()
    return mode
