from importlib.metadata import version
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games import pool
from games.models import Dictionary
from wordcode_site.models import Chore
from wordcode_site.operating import access_mode, chores, this_database
from wordcode_site.operating.status import charts, counting, warnings
from wordcode_site.operating.status.counting import EVERY_LANGUAGE, PURPOSES, SiteCounts


@require_http_methods(["GET", "HEAD", "POST"])
def status(request: HttpRequest) -> HttpResponse:
    """For superusers alone: its warnings say where the site is weak. A POST counts again."""
    if not (isinstance(request.user, User) and request.user.is_superuser):
        raise PermissionDenied
    if request.method == "POST":
        _count(request)
        return redirect(request.get_full_path())
    done = {chore.name: chore for chore in Chore.objects.exclude(done_at=None)}
    stored = (done.get(Chore.Name.COUNT) or _count(request)) if counting.is_slow() else None
    counts = stored.result if stored else counting.count(today=timezone.localdate())
    context = {
        **admin.site.each_context(request),
        **_play(counts, request.GET.get("language", "")),
        **_server(request, done),
        "title": "Status",
        "counted_at": stored and stored.done_at,
    }
    return render(request, "admin/status/page.html", context)


def _count(request: HttpRequest) -> Chore:
    return pool.run(chores.count, owner=("status", request.user.pk), lane=pool.LONG)


def _play(counts: SiteCounts, language: str) -> dict[str, Any]:
    languages = charts.by_language(counts, dict(Dictionary.objects.values_list("language", "name")))
    chosen = next((each for each in languages if each.code == language), None)
    code = chosen.code if chosen else EVERY_LANGUAGE
    period = counts["period"][code]
    players, games = (charts.by_day(counts, code, series) for series in (["players"], PURPOSES))
    return {
        "counts": counts,
        "languages": languages,
        "chosen": chosen,
        "players": players,
        "games": games,
        "days": list(zip(players.columns, games.columns, strict=True))[::-1],
        "period_players": period["players"],
        "period_games": counting.started(period),
        "legend": [(key, name, period[key]) for key, name in PURPOSES.items() if period.get(key)],
    }


def _server(request: HttpRequest, done: dict[str, Chore]) -> dict[str, Any]:
    times = {name: chore.done_at for name, chore in done.items()}
    backed_up, pruned = times.get(Chore.Name.BACKUP), times.get(Chore.Name.PRUNE)
    deleted = done[Chore.Name.PRUNE].result if pruned else {}
    return {
        "problems": list(warnings.find(request, backed_up=backed_up, pruned=pruned)),
        "release": version("wordcode"),
        "invite_only": access_mode.is_closed(),
        "database": connection.display_name,
        "database_size": this_database.size(),
        "disk": warnings.disk(),
        "backed_up": backed_up,
        "pruned": pruned,
        "deleted": [(what, number) for what, number in deleted.items() if number],
    }
