from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import players
from games.display import stats
from games.models import Kind
from games.views.forms import cleaned


class StatsForm(forms.Form):
    language = forms.CharField(max_length=12, required=False)
    page = forms.IntegerField(min_value=1, max_value=1_000_000, required=False)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    asked = cleaned(StatsForm(request.GET))
    players.keep_alive(request)
    games = players.games(request)
    played = stats.editions_played(games)
    if language := asked["language"]:
        games = games.filter(edition__in=[e.digest for e in played if e.language == language])
    context = {
        "chosen": language,
        "languages": sorted({edition.language: edition.name for edition in played}.items()),
        "summaries": [stats.summary(games, kind) for kind in Kind],
        "history": stats.history(games, page=asked["page"] or 1),
    }
    return render(request, "stats/page.html", context)
