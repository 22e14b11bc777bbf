"""The hint panel. A GET draws it and marks nothing; a POST takes one step."""

from functools import partial
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.coach import assistance, hints, positions
from games.coach.views.turns import take_turn
from games.forms import cleaned
from games.models import Game
from games.play import board, modes, players
from games.refusals import Refusal


class HintForm(forms.Form):
    step = forms.ChoiceField(choices=[(step, step) for step in hints.STEPS])
    agreed = forms.BooleanField(required=False)
    told = forms.IntegerField(min_value=0, required=False)
    looked = forms.RegexField(r"^[0-9]{1,2}( [0-9]{1,2})*$", max_length=60, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def hint(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = players.game(request, game_id)
    assistance.require_hints(game)
    price = modes.of(game).price_of_help(game)
    if request.method != "POST":
        is_free = game.assisted or (not price and hints.rule(positions.of(game)))
        return _panel(game, costs_nothing=is_free)
    asked = cleaned(HintForm(request.POST))
    name, shown, looked = asked["step"], asked["told"], set(map(int, asked["looked"].split()))
    step: hints.HintStep | None = None
    if name in hints.LADDER and not (game.assisted or price):
        step = hints.rule(positions.of(game, facts_shown=shown))
    if not (step or game.assisted or asked["agreed"]):
        usual = _("With a hint, this game will not count for your record. Agree to go on.")
        raise Refusal(price or usual)
    step = step or take_turn(
        request, partial(hints.for_game, name, game, facts_shown=shown, looked=looked)
    )
    game = assistance.take_hint(
        player_id=game.player_id, game_id=game_id, telling=step.telling, is_free=step.is_free
    )
    return _panel(game, step=step.name, hint=step, looked=sorted(looked.union(step.rows)))


def _panel(game: Game, **context: object) -> HttpResponse:
    shown = board.of(game)
    context |= {"board": shown, "told": len(game.hinted), **shown.mode.board_parts(game)}
    return HttpResponse(render_to_string("coach/hint.html", context))
