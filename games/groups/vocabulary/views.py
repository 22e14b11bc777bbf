from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.groups.room import board_news
from games.groups.views import access
from games.groups.vocabulary import own_list, reveals
from games.models.groups import Member
from games.play import forms, players
from games.play.views import done, refuse
from games.refusals import Conflict


@require_POST
def reveal(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player_id = players.require(request)
    limits.NOTES.spend(player_id)
    try:
        game = reveals.reveal(player_id=player_id, game_id=game_id, number=forms.row(request.POST))
    except Conflict as refusal:
        return refuse(request, game_id, refusal)
    return done(request, game)


@require_safe
@access.for_members
def words(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    round = get_object_or_404(member.group.rounds.defer("tally"), number=number)
    context = {
        "group": member.group,
        "number": number,
        "in_points": round.in_points,
        "own": own_list.of(member, round),
        "listener": board_news.listener(member, round),
    }
    return render(request, "groups/vocabulary/own_list.html", context)
