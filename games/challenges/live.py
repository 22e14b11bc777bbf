"""The parts of a challenge's results that update by themselves, for someone who knows its word."""

from collections.abc import Hashable

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.translation import get_language

from games import news
from games.challenges import results
from games.models import Challenge, Game


class Results:
    def __init__(self, challenge: Challenge, own: QuerySet[Game]) -> None:
        self.challenge, self.own = challenge, own.filter(challenge=challenge)
        self.mine = self.own.first()
        self._boards: tuple[Hashable, news.Parts] = (None, {})

    def draw(self, shared: news.Shared) -> news.Parts | None:
        """The boards are many, so a guess that ends no game leaves them as they are."""
        self.mine = self.mine or self.own.first()  # A maker may have begun it, in another tab.
        if self.mine and not self.mine.is_over:
            return None
        finished = self.challenge.games.finished().values_list("pk", "nickname")
        stamp = shared.get("finished", lambda: frozenset(finished))
        if stamp != self._boards[0]:
            self._boards = stamp, self._finished()
        return self._boards[1] | shared.get(("playing", get_language()), self._playing)

    def _finished(self) -> news.Parts:
        self.mine = self.own.first()
        boards, left_out = results.results(self.challenge, mine=self.mine)
        html = render_to_string("challenges/boards.html", {"results": boards, "left_out": left_out})
        return news.parts({"finished": format_html('<div id="finished">{}</div>', html)})

    def _playing(self) -> news.Parts:
        context = {"playing": results.under_way(self.challenge)}
        return news.parts({"playing": render_to_string("challenges/playing.html", context).strip()})
