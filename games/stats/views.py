from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.coach import reasoning_names
from games.coach.views.turns import take_turn
from games.forms import cleaned
from games.learning import course
from games.learning.done import lessons_done
from games.models import Kind
from games.models.games import GameQuerySet
from games.play import players
from games.puzzles import grades
from games.puzzles import progress as puzzles
from games.stats import figures, progress, rating_chart


class StatsForm(forms.Form):
    language = forms.CharField(max_length=12, required=False)
    page = forms.IntegerField(min_value=1, max_value=1_000_000, required=False)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    asked = cleaned(StatsForm(request.GET))
    players.keep_alive(request)
    games = players.games(request)
    played = figures.editions_played(games)
    language = asked["language"]
    games = _in_language(games, language, played)
    recent = progress.Recent(games)
    recent.appraise_a_few()
    skills = {each.kind: each for each in recent.progress()}
    summaries = [figures.summary(games, kind) for kind in Kind]
    player_id = players.find(request)
    done = lessons_done(player_id)
    context = {
        "chosen": language,
        "languages": sorted({edition.language: edition.name for edition in played}.items()),
        "games": [(each, skills.get(each.kind)) for each in summaries if each.played],
        "lessons": course.entries(done) + course.further(done),
        **_puzzles(player_id, language),
        "history": figures.history(games, page=asked["page"] or 1),
    }
    return render(request, "stats/page.html", context)


def _puzzles(player_id: int | None, language: str) -> dict[str, object]:
    """A player has one rating, whatever the language."""
    standing, weakness = puzzles.standing(player_id), puzzles.weakest_kind(player_id)
    solved = grades.solved(player_id, language)
    return {
        "has_puzzles": standing.has_rating or any(solved.values()),
        "standing": standing,
        "puzzles": solved,
        "solved": sum(solved.values()),
        "ratings": rating_chart.of(player_id),
        "weakness": weakness,
        "weakness_name": weakness and reasoning_names.of(weakness.kind),
    }


@require_POST
def catch_up(request: HttpRequest) -> HttpResponse:
    """Appraise a few more of the recent games. The page's script asks until none is left."""
    language = cleaned(StatsForm(request.POST))["language"]
    games = players.games(request)
    recent = progress.Recent(_in_language(games, language, figures.editions_played(games)))
    if any(each.waiting for each in recent.progress()):
        recent.add(take_turn(request, recent.appraising_more()))
    if request.headers.get("X-Requested-With") != "fetch":
        query = {"language": language} if language else None
        return redirect(reverse("stats", query=query, fragment="progress"))
    context = {"progress": recent.progress(), "chosen": language}
    return render(request, "stats/progress.html", context)


def _in_language(games: GameQuerySet, language: str, played: list[figures.Played]) -> GameQuerySet:
    if not language:
        return games
    return games.filter(edition__in=[each.digest for each in played if each.language == language])
