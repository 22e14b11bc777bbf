"""Signing in: a guest's rating and runs join the account's."""

from games.models import Deal, Game, Purpose, Run, Source, Stage, Status
from games.puzzles import ratings


def merge_guest(*, guest_id: int, player_id: int) -> None:
    under_way = Game.objects.filter(
        player__in=(guest_id, player_id), purpose=Purpose.PUZZLE, status=Status.PLAYING
    )
    list(under_way.select_for_update().values_list("pk"))
    for owner, other in ((player_id, guest_id), (guest_id, player_id)):
        for deal in Deal.objects.of(owner).at_stake().exclude(run__is_known=True):
            _keep_fair(deal, other)
    ratings.merge(guest_id=guest_id, player_id=player_id)
    Run.objects.filter(player=guest_id).update(player=player_id)


def _keep_fair(deal: Deal, other_id: int) -> None:
    """The other player may hold the same puzzle, or have seen its solution."""
    copies = Game.objects.filter(player=other_id, deal__puzzle__words=deal.puzzle.words)
    copies.filter(status=Status.PLAYING).delete()
    if not copies.exists() or deal.is_missed:
        return
    if deal.run:  # Its link is not out yet, so the run can draw another in its place.
        Stage.objects.filter(course=deal.run.course_id, number=deal.run.stage).delete()
        deal.game.delete()
    else:
        deal.source = Source.CHOSEN
        deal.save(update_fields=["source"])
