"""What a member sees of one word once they have finished it."""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse

from games.challenges.results import MOST_RESULTS, Result
from games.dictionaries import editions
from games.engine.rules import WORD_LENGTH, Row
from games.groups import group_games, scoring
from games.groups.standings import Standings
from games.models import Game, Guess
from games.models.groups import Attempt
from games.play import board


def side_by_side(standings: Standings, position: int) -> tuple[list[Result], int]:
    """The best finished boards and the viewer's own, and how many are left out.

    They give the word away, so they are only for someone who knows it. The author's board is
    shown to nobody else: they know the rest of the list, and may have guessed from it.
    """
    viewer, round = standings.viewer, standings.stored_round
    shown = standings.names.keys() - {round.author_id} | {viewer.pk}
    finished = round.attempts.filter(position=position, score__isnull=False)
    rows = finished.order_by("score", "game__played_at").values_list(
        "member", "game", "game__status"
    )
    if standings.group.hides_ranking and not viewer.is_host:
        shown = {viewer.pk}
    games = [row for row in rows if row[0] in shown]
    best = games[:MOST_RESULTS] + [row for row in games[MOST_RESULTS:] if row[0] == viewer.pk]
    words = defaultdict(list)
    guesses = Guess.objects.filter(game__in=[game for _, game, _ in best]).order_by("number")
    for game_id, word in guesses.values_list("game_id", "word"):
        words[game_id].append(word)

    lexicon = editions.load(round.edition_id)
    unknown = {round.word(word.position).secret for word in standings.words if not word.shown}
    # That such a guess was accepted would tell the viewer that it is in the list.
    telling = {w for w in unknown if len(w) == WORD_LENGTH and w not in lexicon.accepted}
    if round.in_points or round.word(position).phrase:  # Any letters were, so hiding would tell.
        telling = set()

    def lines(member: int, game_id: UUID) -> list[board.Line]:
        played = round.rules.rows(round.word(position).secret, words[game_id])
        if member != viewer.pk:
            played = [Row("?" * len(r.word), r.clue) if r.word in telling else r for r in played]
        return board.with_marks(board.lines(played, lexicon.alphabet), round.word(position).phrase)

    results = []
    for member, game_id, status in best:
        played = lines(member, game_id)
        name, is_mine = standings.names[member], member == viewer.pk
        was_cut_short = board.cut_short(status, played, round.rules)
        results.append(Result(name, is_mine, status, False, played, was_cut_short))
    return results, len(games) - len(best)


class WordPlace(NamedTuple):
    """Where a board stands in its group. It holds nothing of the word."""

    group_id: int
    group: str
    position: int
    size: int
    is_retry: bool
    seconds_left: int | None


def place(game: Game, attempt: Attempt) -> WordPlace:
    round, is_retry = attempt.round, attempt.retry_id == game.pk
    seconds = None if is_retry else round.seconds_left
    group = attempt.member.group
    return WordPlace(group.pk, group.name, attempt.position, round.size, is_retry, seconds)


class WordEnding(NamedTuple):
    shown: str
    meaning: str
    finished: int
    has_next: bool
    shows_others: bool
    # Of a round in points:
    points: int | None
    total: int
    retries_left: int
    own_list: str


def ending(game: Game, attempt: Attempt) -> WordEnding:
    """For the end screen of a finished game."""
    round, member, group = attempt.round, attempt.member, attempt.member.group
    word, is_scored = round.word(attempt.position), attempt.game_id == game.pk
    scores = member.attempts.filter(round=round).values_list("position", "score")
    points = {at: scoring.points(score, round.rules) for at, score in scores if score is not None}
    return WordEnding(
        shown=editions.load(round.edition_id).alphabet.show(word.secret, word.spelling),
        meaning=word.meaning,
        finished=len(points),
        has_next=len(points) < round.size and round.is_playable,
        shows_others=is_scored and (member.is_host or not group.hides_ranking),
        points=points.get(attempt.position) if round.in_points and is_scored else None,
        total=sum(points.values()),
        retries_left=group_games.to_retry(member, round).count(),
        own_list=reverse("own-list", args=[group.token, round.number]) if round.in_points else "",
    )
