from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import limits, players
from games.engine.rules import WORD_CODE
from games.play.practising import practise
from games.views.forms import cleaned


class PracticeForm(forms.Form):
    rows = forms.IntegerField(min_value=0, max_value=WORD_CODE.max_guesses, required=False)


@require_POST
def begin(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    rows = cleaned(PracticeForm(request.POST))["rows"]
    limits.NEW_GAMES.spend(player_id)
    return redirect(practise(player_id=player_id, game_id=game_id, rows=rows))
