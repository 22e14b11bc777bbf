"""Making a match, joining it, and all that happens between its bouts.

Each takes the group's lock. `after` is the latest bout that the player had seen: a tap that comes
too late, or twice, does nothing.
"""

from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import news, play, pool
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.groups import group_games, members, rounds
from games.groups.group_games import lock_group, lock_place, note_change, topic
from games.matches import computer
from games.matches.state import State
from games.models import Bout, Dictionary, Group, Match, Member, Purpose
from games.models.groups import RoundWord
from games.models.matches import COMPUTER, Strength
from games.play.locks import lock_player
from games.refusals import Conflict


@transaction.atomic
def make(
    *, player_id: int, nickname: str, kind: str, dictionary: Dictionary, format: str, computer: str
) -> Member:
    lock_player(player_id)
    group = Group.objects.create(
        purpose=Purpose.MATCH,
        name=members.name_after(nickname),
        kind=kind,
        dictionary=dictionary,
        anyone_starts=True,
    )
    Match.objects.create(group=group, format=format, computer=computer)
    host = Member(group=group, player_id=player_id, is_host=True)
    members.set_nickname(host, nickname)
    return host


def why_closed(state: State) -> str:
    """Why nobody can join, if so."""
    if state.has_expired:
        return _("This match has expired.")
    if state.latest and state.standing.is_over:
        return _("This match is over.")
    if len(state.present) >= state.match.seats:
        return _("This match is full.")
    return _("This match has already begun.") if state.latest else ""


@transaction.atomic
def join(*, player_id: int, match_id: int, nickname: str) -> None:
    lock_player(player_id)
    lock_group(match_id)
    state = State.read(match_id)
    is_in = any(member.player_id == player_id for member in state.present)
    if not is_in and (reason := why_closed(state)):
        raise Conflict(reason)
    members.join(player_id=player_id, group_id=match_id, nickname=nickname)


class _Plan(NamedTuple):
    """A bout against the computer."""

    word: RoundWord
    computer_secret: str
    computer_moves: list[computer.Move]


def get_ready(*, member: Member, after: int, word: str = "", waits: bool = True) -> None:
    """Ask for the next bout, with a word for the rival in a swap. It begins once all have asked.

    Unless it `waits`, a race begins now: the first for everyone, a later one for those who asked.
    Call it in no transaction.
    """
    lexicon = editions.latest(member.group.dictionary)
    plan = _plan(member, lexicon, word)
    with transaction.atomic():
        state = _lock(member)
        if state.number != after or not state.standing.is_over or state.is_kept:
            return
        match = state.match
        match.ready[str(member.pk)] = word or match.ready.get(str(member.pk), "")
        players = state.present
        ready = [each for each in players if is_ready(match, each)]
        if not waits and not match.is_swap:
            players = ready = ready if state.latest else players
        if ready == players and (plan if match.computer else len(players) > 1):
            _begin(state, players, lexicon, plan)
        match.save()
        note_change(match.pk)


def is_ready(match: Match, member: Member) -> bool:
    word = match.ready.get(str(member.pk))
    return bool(word) if match.is_swap else word is not None


def _lock(member: Member) -> State:
    return State.read(lock_place(member).group_id)


def _plan(member: Member, lexicon: Lexicon, word: str) -> _Plan | None:
    match, group = Match.objects.get(pk=member.group_id), member.group
    if not match.computer or (match.is_swap and not word):
        return None
    [drawn] = rounds.draw(group, lexicon, lexicon.everyday if word else lexicon.answers, 1)
    secret = word or drawn.secret
    job = partial(computer.play, lexicon.digest, group.rules, secret, Strength(match.computer))
    return _Plan(drawn, secret, pool.run(job, owner=member.player_id))


def _begin(state: State, players: list[Member], lexicon: Lexicon, plan: _Plan | None) -> None:
    match, group = state.match, state.match.group
    bout = Bout(match=match, number=state.number + 1)
    if plan:
        bout.computer_secret, bout.computer_moves = plan.computer_secret, plan.computer_moves
    bout.save()
    if match.is_swap and not plan:
        words = {each: match.ready[str(each.pk)] for each in players}
        played = [
            rounds.add(group, lexicon, [rounds.spelt(words[setter], lexicon)], author=setter)
            for setter in reversed(players)
        ]
    else:
        drawn = [plan.word] if plan else rounds.draw(group, lexicon, lexicon.answers, 1)
        played = [rounds.add(group, lexicon, drawn)] * len(players)
    bout.rounds.add(*played)
    for member, round in zip(players, played, strict=True):
        group_games.begin(member, round)
    scorers = [each.pk for each in players] + [COMPUTER] * bool(plan)
    wins = dict.fromkeys(scorers, 0) | state.wins
    match.wins, match.ready = {str(who): count for who, count in wins.items()}, {}


def play_the_computer(*, member: Member) -> None:
    """For someone who is alone in the lobby. Call it in no transaction."""
    with transaction.atomic():
        state = _lock(member)
        if state.latest or len(state.present) > 1:
            return
        Match.objects.filter(pk=state.match.pk, computer="").update(computer=Strength.REGULAR)
        note_change(state.match.pk)
    get_ready(member=member, after=0, word=state.match.ready.get(str(member.pk), ""))


@transaction.atomic
def claim(*, member: Member, after: int) -> None:
    """Settle the bout without those who are away. Their games go on, and no longer count."""
    state = _lock(member)
    if state.number != after or not state.may_claim(member.pk):
        return
    now, seen = timezone.now(), news.present(topic(state.match.pk), within=news.VISITS_KEPT)
    for side in state.waited_for:
        is_recent = side.member_id in seen or side.played_at > now - news.VISITS_KEPT
        if is_recent and not state.is_idle(side):
            raise Conflict(_("Give them a minute to come back."))
    state.match.bouts.filter(number=after).update(claimed_at=now)
    note_change(state.match.pk)


@transaction.atomic
def leave(*, member: Member) -> None:
    lock_player(member.player_id)
    state = _lock(member)
    if (side := state.game_to_play(member.pk)) and side.game_id:
        play.give_up(player_id=member.player_id, game_id=side.game_id)
    state.match.ready.pop(str(member.pk), None)
    state.match.save()
    members.leave(member=member)


@transaction.atomic
def keep_as_group(*, member: Member) -> None:
    """The same members and results, and a new round to play when they like."""
    state = _lock(member)
    if state.is_kept or state.match.computer or not (state.latest and state.standing.is_over):
        return
    members.require_room_for_a_group(member.player_id)
    Group.objects.filter(pk=state.match.pk).update(purpose=Purpose.GROUP)
    Match.objects.filter(pk=state.match.pk).update(ready={})
    state.match.group.rounds.update(is_closed=True)
    rounds.start(member=member)
