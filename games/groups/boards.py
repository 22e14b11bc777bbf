"""What a member sees of one word once they have finished it."""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from games.challenges.results import MOST_RESULTS, Result
from games.dictionaries import editions
from games.engine.rules import WORD_LENGTH, Row
from games.groups.standings import Standings
from games.models import Guess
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

    def lines(member: int, game_id: UUID) -> list[board.Line]:
        played = standings.group.rules.rows(round.word(position).secret, words[game_id])
        if member != viewer.pk:
            played = [Row("?" * len(r.word), r.clue) if r.word in telling else r for r in played]
        return board.lines(played, lexicon.alphabet)

    results = []
    for member, game_id, status in best:
        played = lines(member, game_id)
        name, is_mine = standings.names[member], member == viewer.pk
        was_cut_short = board.cut_short(status, played, standings.group.rules)
        results.append(Result(name, is_mine, status, False, played, was_cut_short))
    return results, len(games) - len(best)


class WordEnding(NamedTuple):
    round: int
    position: int
    size: int
    shown: str
    meaning: str
    has_next: bool


def ending(game_id: UUID) -> WordEnding | None:
    """For the end screen of a finished game. None once it has no place in a group."""
    finished = Attempt.objects.filter(game=game_id, score__isnull=False)
    attempt = finished.select_related("round", "member").defer("round__tally").first()
    if attempt is None or not attempt.member.is_present:
        return None
    round = attempt.round
    secret, spelling, meaning, _phrase = round.word(attempt.position)
    done = round.attempts.filter(member=attempt.member, score__isnull=False).count()
    return WordEnding(
        round=round.number,
        position=attempt.position,
        size=round.size,
        shown=editions.load(round.edition_id).alphabet.show(secret, spelling),
        meaning=meaning,
        has_next=done < round.size and not round.is_closed,
    )
