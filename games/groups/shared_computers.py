"""What a browser's player has, for when the next person sits down."""

from django.db.models import Q

from games.groups.lists import saved
from games.models import Challenge, Game, LessonDone, Player, Purpose, Status
from games.models.groups import Member


def is_somebody(player_id: int) -> bool:
    """False for a guest who has only looked around, and whom anyone may therefore become."""
    known = Q(user__isnull=False) | Q(memberships__isnull=False)
    return Player.objects.filter(known, pk=player_id).exists() or has_more_than_places(player_id)


def is_host(player_id: int) -> bool:
    return Member.objects.of_groups().filter(player_id=player_id, is_host=True).exists()


def has_more_than_places(player_id: int) -> bool:
    """Whether the player has done anything that no restore link would bring back."""
    places = Member.objects.present().of_groups()
    games = (
        Game.objects.filter(player_id=player_id)
        .exclude(attempt__member__in=places)
        .exclude(retried__member__in=places)
        .exclude(deal__is_opened=False)
        .exclude(
            purpose=Purpose.GAME,
            status=Status.PLAYING,
            guesses_used=0,
            assisted=False,
        )
    )
    made = Challenge.objects.filter(maker_id=player_id)
    lessons = LessonDone.objects.filter(player_id=player_id)
    return any(rows.exists() for rows in (games, made, lessons, saved.of(player_id)))
