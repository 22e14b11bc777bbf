from collections.abc import Collection
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.dictionaries.editions import Lexicon
from games.engine.rules import Rules
from games.models import Deal, Game, Source, Status
from games.play.modes import Link, Mode
from games.puzzles import board_text, deals, grades, ratings, runs, walkthrough
from games.puzzles.merge_guest import merge_guest
from games.refusals import Conflict, WrongWord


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
            raise WrongWord(board_text.verdict(game, word), ends_game=game.is_over)

    def after_move(self, game: Game) -> None:
        if not game.is_over:
            return
        deals.note_time(game)
        if game.deal.source == Source.RATED:
            ratings.count_result(game.deal)
        elif game.deal.source == Source.RUN:
            runs.count_result(game.deal)

    def merge_guest(self, *, guest_id: int, player_id: int) -> None:
        merge_guest(guest_id=guest_id, player_id=player_id)

    def price_of_help(self, game: Game) -> str:
        return board_text.price_of_help(game)

    def require_solver(self, *, player_id: int, words: Collection[str]) -> None:
        """One word in common may be chance."""
        for rows in Deal.objects.of(player_id).at_stake().values_list("puzzle__words", flat=True):
            if len(set(rows.split()).intersection(words)) > 1:
                raise Conflict(_("These rows are from your open puzzle. Finish it first."))

    def name(self, game: Game) -> str:
        return game.get_purpose_display()

    def tag(self, game: Game) -> str:
        deal = game.deal
        if deal.source == Source.RUN:
            # Translators: the place of a puzzle in a run of ever harder ones.
            return _("Run, no. %(number)d") % {"number": deal.stage}
        if deal.source == Source.RATED:
            return pgettext("a puzzle that changes the rating", "Rated")
        return deal.puzzle.get_grade_display()

    def rules(self, game: Game) -> Rules:
        """A puzzle has one row for its word."""
        return replace(game.rules, max_guesses=len(game.moves) + (game.status != Status.WON))

    def back(self, game_id: UUID) -> Link:
        return Link(reverse("puzzles"), _("Puzzles"))

    def board_parts(self, game: Game) -> dict[str, Any]:
        parts: dict[str, Any] = {
            "puzzle": board_text.state(game),
            "run": board_text.run_state(game),
        }
        if game.is_over:
            parts |= {"steps": walkthrough.of(game), "outcome": board_text.outcome(game.deal)}
        if game.is_over and game.deal.source == Source.CHOSEN:
            parts["suggestion"] = grades.suggestion(game.player_id)
        if game.status == Status.LOST:
            parts["verdict"] = parts["message"] = board_text.verdict(
                game, game.deal.wrong_words[-1]
            )
        return parts

    def page_parts(self, game: Game) -> dict[str, Any]:
        return {"price_of_giving_up": board_text.price_of_giving_up(game)}
