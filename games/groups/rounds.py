"""Starting a round."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone
from django.utils.translation import gettext as _

from games import play
from games.dictionaries import editions
from games.dictionaries.editions import Lexicon
from games.groups import limits
from games.groups.group_games import lock_place, note_change
from games.groups.options import USUAL, Options
from games.models.groups import Group, Member, Round, RoundWord
from games.refusals import Conflict

USUAL_SIZE = 3


@transaction.atomic
def start(
    *,
    member: Member,
    words: Sequence[RoundWord] = (),
    size: int = USUAL_SIZE,
    options: Options = USUAL,
    after: int | None = None,
) -> Round:
    """With the member's own `words`, or else with `size` that are drawn in secret.

    `after` is the latest round that the member had seen. If an equal request has started one
    since, that one is returned: two people who tap at once want one round.
    """
    member = lock_place(member)
    group = member.group
    if not member.may_start_rounds:
        raise Conflict(_("Only the host can start a round."))
    latest = group.rounds.order_by("-number").first()
    is_unseen = latest is not None and after is not None and latest.number > after
    if latest and is_unseen and _is_like(latest, member, words, options):
        return latest
    lexicon = editions.latest(group.dictionary)
    if words:
        return add(group, lexicon, words, author=member, options=options)
    drawn = draw(group, lexicon, play.answers_at(group.level, lexicon), size)
    return add(group, lexicon, drawn, options=options)


def add(
    group: Group,
    lexicon: Lexicon,
    words: Sequence[RoundWord],
    *,
    author: Member | None = None,
    options: Options = USUAL,
) -> Round:
    """The group must be locked. Words with no author were drawn."""
    stored = group.rounds.aggregate(count=Count("pk"), latest=Max("number", default=0))
    if stored["count"] >= limits.MOST_ROUNDS:
        message = _("A group has at most %(limit)d rounds. Delete one, or make a new group.")
        raise Conflict(message % {"limit": limits.MOST_ROUNDS})
    note_change(group.pk)
    own_words = words if author else ()
    helps = options.helps_for(own_words)
    now = timezone.now()
    return Round.objects.create(
        group=group,
        number=stored["latest"] + 1,
        edition_id=lexicon.digest,
        words=[list(word) for word in words],
        size=len(words),
        kind=options.kind_for(own_words, group.kind),
        helps=helps,
        in_points=bool(helps),
        is_typed=author is not None,
        author=author,
        starts_at=now,
        created_at=now,
    )


def _is_like(round: Round, member: Member, words: Sequence[RoundWord], options: Options) -> bool:
    asked = options.kind_for(words, member.group.kind), options.helps_for(words)
    if (round.kind, round.helps) != asked:
        return False
    if not words:
        return not round.is_typed
    # Only the member's own list is compared, or this would be a way to test another's.
    stored = (RoundWord(*word) for word in round.words)
    return round.author_id == member.pk and sorted(stored) == sorted(words)


def draw(group: Group, lexicon: Lexicon, answers: Sequence[str], size: int) -> list[RoundWord]:
    if len(answers) < size:
        raise Conflict(_("This dictionary has too few secret words for a round of that size."))
    latest = group.rounds.order_by("-number").values_list("words", flat=True)
    used = [secret for words in latest for secret, *_rest in words]
    # Avoiding more than half of the answers would let the members work out what is left.
    avoided = set(used[: min(len(answers) // 2, len(answers) - size)])
    left, drawn = [word for word in answers if word not in avoided], []
    for _each in range(size):
        left.remove(word := lexicon.draw(left))
        drawn.append(spelt(word, lexicon))
    return drawn


def spelt(word: str, lexicon: Lexicon) -> RoundWord:
    return RoundWord(word, lexicon.spellings.get(word, ""))
