from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import news
from games.dictionaries.editions import Lexicon
from games.groups import group_games
from games.matches import records
from games.matches.screens import Screen
from games.matches.state import State
from games.models import Attempt, Game
from games.play.modes import Mode


class MatchMode(Mode):
    """Signing in needs nothing here: a place in a match moves as any place in a group does."""

    no_hints = gettext_lazy("Matches have no hints.")
    page_template = "matches/board.html"
    result_template = "matches/result.html"

    def require_word(self, word: str, game: Game, lexicon: Lexicon) -> None:
        if word != game.secret:  # An editor may have removed it since it was set.
            super().require_word(word, game, lexicon)

    def after_move(self, game: Game) -> None:
        group_games.note_move(game)

    def page_parts(self, game: Game) -> dict[str, Any]:
        """A game whose match has gone, or that its player has left, is played alone."""
        attempts = Attempt.objects.filter(game=game, round__bouts__isnull=False)
        found = attempts.values_list("member", "member__group", "round__bouts__number").first()
        if not found:
            return {}
        member_id, match_id, number = found
        state = State.read(match_id, number)
        if not (member := state.members.get(member_id)) or not member.is_present:
            return {}
        live = news.for_page(Screen(member, number).parts(state))
        return {"match_id": match_id, "number": number, "live": live}

    def results(self, games: Sequence[Game]) -> dict[UUID, str]:
        labels = {"won": _("Match won"), "lost": _("Match lost"), "drawn": _("Match drawn")}
        played = records.played(Attempt.objects.filter(game__in=games))
        return {each.game: labels[each.result] for each in played if each.result}
