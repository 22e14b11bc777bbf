from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games import limits, players
from games.play import reporting


@require_POST
def report(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    limits.REPORTS.spend(player_id)
    limits.REPORTS_BY_ADDRESS.spend(limits.address(request))
    return redirect(reporting.report(player_id=player_id, game_id=game_id))
