from dataclasses import replace
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _

from games.dictionaries.editions import Lexicon
from games.engine.rules import Rules
from games.models import Game, Status
from games.play.modes import Link, Mode
from games.puzzles import deals, summary, walkthrough
from games.refusals import WrongWord


class PuzzleMode(Mode):
    has_review = False  # Its board has the walk-through.
    rows_prove_word = True
    page_template = "puzzles/board.html"
    guide_template = "puzzles/guide.html"
    remark_template = "puzzles/tries.html"
    result_template = "puzzles/result.html"

    def require_row(self, word: str, game: Game, lexicon: Lexicon) -> None:
        """A wrong word takes no row, because its counts would be another clue."""
        if word != game.secret:
            deals.spend_try(game, word)
            raise WrongWord(summary.verdict(game, word), ends_game=game.is_over)

    def name(self, game: Game) -> str:
        return game.get_purpose_display()

    def tag(self, game: Game) -> str:
        return game.deal.puzzle.get_grade_display()

    def rules(self, game: Game) -> Rules:
        """A puzzle has one row for its word."""
        return replace(game.rules, max_guesses=len(game.moves) + (game.status != Status.WON))

    def back(self, game_id: UUID) -> Link:
        return Link(reverse("puzzles"), _("Puzzles"))

    def board_parts(self, game: Game) -> dict[str, Any]:
        parts: dict[str, Any] = {"puzzle": summary.state(game)}
        if game.is_over:
            parts |= {"steps": walkthrough.of(game), "standing": summary.standing(game.player_id)}
        if game.status == Status.LOST:
            parts["verdict"] = parts["message"] = summary.verdict(game, game.deal.wrong_words[-1])
        return parts
