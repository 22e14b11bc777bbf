"""The games of a group's words: starting one, and ending those of a round that closes.

Locks are taken in this order: players, groups, games, rounds.
"""

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games import news
from games.models import Game, Level, Purpose, Status
from games.models.groups import GRACE, Attempt, Group, Member, Round, score_of_a_loss
from games.play.locks import finish, lock_player
from games.refusals import Conflict


def lock_group(group_id: int) -> Group:
    group = Group.objects.select_for_update(no_key=True).filter(pk=group_id).first()
    if group is None:
        raise Conflict(_("This group has been deleted."))
    return group


def lock_place(member: Member) -> Member:
    """The member as they stand once their group is locked. They must still be in it."""
    group = lock_group(member.group_id)
    fresh = Member.objects.present().filter(pk=member.pk, player_id=member.player_id).first()
    if fresh is None:
        raise Conflict(_("You are no longer in this group."))
    fresh.group = group
    return fresh


def topic(group_id: int) -> str:
    return f"group:{group_id}"


def note_change(group_id: int, *, recount: bool = False) -> None:
    """`recount` is for a change in whose results count."""
    raised = {"changes": F("changes") + 1, "recounts": F("recounts") + int(recount)}
    Group.objects.filter(pk=group_id).update(**raised)
    news.announce(topic(group_id))


@transaction.atomic
def next_game(*, member: Member, round_number: int | None = None) -> Game | None:
    """The member's game under way, or else a new one, or None if no word is left.

    A word under way comes first, or walking away from it would be cheaper than a loss. Only a
    lesson goes before it, so that last week's word keeps nobody from the class's round.
    A round's missed words come back once it has no other to deal.
    """
    lock_player(member.player_id)
    member = lock_place(member)
    end_overdue(member.group)
    under_way = member.attempts.filter(score=None).select_related("game").order_by("pk")
    begun_in = dict(member.attempts.values_list("round").annotate(Count("pk")))
    rounds = member.group.rounds.defer("words", "tally").order_by("number")
    left = [each for each in rounds.playable() if begun_in.get(each.pk, 0) < each.size]
    wanted = (rounds.filter(number=round_number) if round_number else rounds).last()
    if wanted and wanted.is_lesson and (round_number or wanted.author_id != member.pk):
        if begun := under_way.filter(round=wanted).first():
            return begun.game
        if wanted in left:
            return begin(member, wanted)
        if (round_number or not left) and (retry := _next_retry(member, wanted)):
            return retry
    if begun := under_way.first():
        return begun.game
    if not left:
        return None
    # The round asked for; then the latest, leaving the member's own words to the last.
    chosen = max(left, key=lambda r: (r.number == round_number, r.author_id != member.pk, r.number))
    return begin(member, chosen)


def begin(member: Member, round: Round) -> Game:
    taken = set(member.attempts.filter(round=round).values_list("position", flat=True))
    position = min(set(range(1, round.size + 1)) - taken)
    game = _new_game(member, round, position)
    Attempt.objects.create(member=member, round=round, position=position, game=game)
    news.announce(topic(member.group_id))
    return game


def _new_game(member: Member, round: Round, position: int) -> Game:
    level = member.group.level
    # Easy promises no repeated letter, which a typed word cannot keep. Hard refuses misspellings.
    if round.in_points or (round.is_typed and level == Level.EASY):
        level = Level.STANDARD
    return Game.objects.create(
        player_id=member.player_id,
        purpose=Purpose.LIST if round.in_points else member.group.purpose,
        kind=round.kind,
        level=level,
        edition_id=round.edition_id,
        secret=round.word(position).secret,
        phrase=round.word(position).phrase,
    )


def to_retry(member: Member, round: Round) -> QuerySet[Attempt]:
    """The member's missed words whose second chance is still to be played, or under way."""
    if round.is_closed or not round.in_points:
        return Attempt.objects.none()
    missed = member.attempts.filter(round=round, score__gt=round.rules.max_guesses)
    return missed.filter(Q(retry=None) | Q(retry__status=Status.PLAYING)).order_by("position")


def _next_retry(member: Member, round: Round) -> Game | None:
    if not (attempt := to_retry(member, round).first()):
        return None
    if attempt.retry is None:
        attempt.retry = _new_game(member, round, attempt.position)
        attempt.save(update_fields=["retry"])
    return attempt.retry


def attempt_of(game: Game) -> Attempt | None:
    """Of a word or of its second chance. None once its round or its group has been deleted."""
    attempts = Attempt.objects.filter(Q(game=game) | Q(retry=game))
    return attempts.select_related("round", "member__group").defer("round__tally").first()


def end_if_overdue(game: Game, attempt: Attempt) -> bool:
    """For a move in a locked game. A second chance has no score, and so no time limit."""
    if attempt.game_id != game.pk or not attempt.round.is_past_grace:
        return False
    finish(game, Status.LOST)
    note_move(game)
    return True


def note_move(game: Game) -> None:
    for group_id in Attempt.objects.filter(game=game).values_list("member__group", flat=True):
        news.announce(topic(group_id))
    if game.is_over:
        score = game.guesses_used if game.status == Status.WON else score_of_a_loss(game.rules)
        Attempt.objects.filter(game=game).update(score=score)
        Round.objects.filter(attempts__game=game).update(finishes=F("finishes") + 1)


def end_overdue(group: Group) -> None:
    """End the games that have outlasted their round's time and its grace. Lock the group first."""
    overdue = group.rounds.filter(ends_at__lte=timezone.now() - GRACE)
    under_way = Attempt.objects.filter(round=OuterRef("pk"), score=None)
    for round in overdue.filter(Exists(under_way)).defer("words", "tally"):
        end_games(round)
        news.announce(topic(group.pk))


def end_games(round: Round) -> None:
    """For a round that closes. A game with a guess is a loss.

    One with none is deleted, since a game that is over shows its word.
    """
    under_way = Game.objects.filter(attempt__round=round, status=Status.PLAYING)
    ids = list(under_way.select_for_update(of=["self"]).order_by("pk").values_list("pk", flat=True))
    games = Game.objects.filter(pk__in=ids)
    games.filter(guesses_used=0).delete()
    games.update(status=Status.LOST, played_at=timezone.now())
    Attempt.objects.filter(game__in=ids).update(score=score_of_a_loss(round.rules))
    Round.objects.filter(pk=round.pk).update(finishes=F("finishes") + 1)
