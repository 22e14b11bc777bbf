"""A round's list, cut down to the words that its players found hardest."""

from collections import defaultdict
from fractions import Fraction

from games.groups.lists.table import Entry
from games.groups.standings import knows
from games.models.groups import Member, Presence, Round


def entries(round: Round, viewer: Member) -> list[Entry]:
    """Those that took more guesses than the round's average word, hardest first, or all that
    were played if none stands out. It has no word that the viewer may not see."""
    scores = defaultdict(list)
    finished = round.attempts.filter(score__isnull=False, member__presence=Presence.PRESENT)
    for member, position, score in finished.values_list("member", "position", "score"):
        if member != round.author_id:
            scores[position].append(score or 0)
    means = {at: Fraction(sum(each), len(each)) for at, each in sorted(scores.items())}
    total = sum(means.values())
    hard = [at for at in means if means[at] * len(means) > total] or [*means]
    own = dict(round.attempts.filter(member=viewer).values_list("position", "score"))
    known = (
        round.word(at)
        for at in sorted(hard, key=means.__getitem__, reverse=True)
        if knows(
            is_author=round.author_id == viewer.pk,
            is_finished=own.get(at) is not None,
            is_under_way=at in own and own[at] is None,
        )
    )
    return [(word.spelling or word.marked, word.meaning) for word in known]
