"""The hint panel. A GET draws it and marks nothing; a POST takes one step."""

from functools import partial
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import play, players
from games.coach import hints
from games.display import board, puzzles
from games.models import Game, Purpose
from games.refusals import Refusal
from games.views.coach.turns import take_turn
from games.views.forms import cleaned


class HintForm(forms.Form):
    step = forms.ChoiceField(choices=[(step, step) for step in hints.STEPS])
    agreed = forms.BooleanField(required=False)
    told = forms.CharField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def hint(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = players.game(request, game_id)
    play.require_hints(game)
    if request.method != "POST":
        return _panel(game)
    asked = cleaned(HintForm(request.POST))
    if not (game.assisted or asked["agreed"]):
        raise Refusal(_("With a hint, this game will not count for your record. Agree to go on."))
    shown = asked["told"].split() if "told" in request.POST else None
    step = take_turn(request, partial(hints.for_game, asked["step"], game, shown=shown))
    game = play.take_hint(player_id=game.player_id, game_id=game_id, telling=step.telling)
    return _panel(game, step=step.name, hint=step)


def _panel(game: Game, **context: object) -> HttpResponse:
    context |= {"board": board.of(game), "told": game.hinted}
    if game.purpose == Purpose.PUZZLE:
        context["puzzle"] = puzzles.state(game)
    return HttpResponse(render_to_string("coach/hint.html", context))
