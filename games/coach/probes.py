"""What a guess asks, in words, for someone who knows so much. It suits a hint and a review."""

from collections.abc import Iterator, Sequence
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach.claims import Differs, Played, Proved, Sentence, Spelt, Tests, join
from games.coach.sentences import no_repeats, say
from games.engine import probing
from games.engine.deduction.facts import Cell, Claim, letter_claims, place_claims
from games.engine.deduction.knowledge import Knowledge
from games.engine.deduction.tiles import showing
from games.engine.rules import Counts, Row


def asks(word: str, rows: Sequence[Row], knowledge: Knowledge) -> Sentence:
    by_counts = bool(rows) and isinstance(rows[0].clue, Counts)
    beside = probing.nearest_row(word, rows, knowledge) if by_counts else None
    tiles = set(letter_claims(word))
    if beside:
        tiles ^= set(letter_claims(rows[beside - 1].word))
        said = _beside(word, beside, rows[beside - 1].word, knowledge)
    else:
        said = _by_itself(word, knowledge)
    promise = [no_repeats()] if knowledge.needs_no_repeats(tiles) else []
    return join([*promise, *said, *_places_tried(word, knowledge)])


def tiles_named(
    word: str, read: Sequence[int], rows: Sequence[Row], known: Knowledge
) -> Iterator[Cell]:
    """The tiles of the letters in which the word differs from the row `read`, or that are known."""
    own = set(letter_claims(word))
    if read:
        named = own ^ set(letter_claims(rows[read[0] - 1].word))
    else:
        named = set(filter(known.settles, own))
    for claim in sorted(named):
        yield from showing(claim, read, rows)


def _by_itself(word: str, knowledge: Knowledge) -> Iterator[Sentence]:
    worded = partial(say, alphabet=knowledge.alphabet)
    own, tiles = [Claim(letter) for letter in dict.fromkeys(word)], letter_claims(word)
    out = [claim.denied() for claim in own if knowledge.giving(claim.denied())]
    if found := _sure(own, knowledge):
        said = ngettext(
            "%(letters)s is in the word.",
            "%(letters)s are in the word.",
            len(found),
        )
        yield worded(said, Proved(found), Spelt(word, found))
    settled = Proved(knowledge.certain)
    tests = Tests(word, None, knowledge.unsettled(tiles), (), len(_sure(tiles, knowledge)))
    if not tests.added:
        yield worded(_("%(word)s has no letter that is in doubt."), settled, tests)
    elif out:
        said = ngettext(
            "%(out)s is out, so %(word)s tests only %(letters)s.",
            "%(out)s are out, so %(word)s tests only %(letters)s.",
            len(out),
        )
        yield worded(said, settled, tests, out=Proved(out))
    else:
        yield worded(_("%(word)s tests %(letters)s."), settled, tests)


def _sure(tiles: Sequence[Claim], knowledge: Knowledge) -> list[Claim]:
    return [tile for tile in tiles if knowledge.giving(tile)]


def _beside(word: str, row: int, earlier: str, knowledge: Knowledge) -> Iterator[Sentence]:
    worded = partial(say, alphabet=knowledge.alphabet, earlier=Played(row, earlier))
    ours, theirs = letter_claims(word), letter_claims(earlier)
    new, old = [c for c in ours if c not in theirs], [c for c in theirs if c not in ours]
    added, dropped = knowledge.unsettled(new), knowledge.unsettled(old)
    gained, lost = _sure(new, knowledge), _sure(old, knowledge)
    settled = Proved(knowledge.certain)
    tests = Tests(word, row, added, dropped, sure=len(gained) - len(lost))
    if added and dropped:
        said = _("Compared with %(earlier)s, %(word)s has %(added)s instead of %(dropped)s.")
    elif added:
        said = _("Compared with %(earlier)s, %(word)s adds %(added)s.")
    elif dropped:
        said = _("Compared with %(earlier)s, %(word)s leaves out %(dropped)s.")
    else:
        said = _("Compared with %(earlier)s, %(word)s tests only where letters go.")
        yield worded(said, settled, tests)
        return
    yield worded(said, Differs(word, row, added, dropped))
    if gained:
        said = ngettext(
            "It also adds %(added)s, which is in the word and sure to count.",
            "It also adds %(added)s, which are in the word and sure to count.",
            len(gained),
        )
        yield worded(said, Differs(word, row, added=gained), Proved(gained))
    if lost:
        said = ngettext(
            "It also leaves out %(dropped)s, which is in the word and counted there.",
            "It also leaves out %(dropped)s, which are in the word and counted there.",
            len(lost),
        )
        yield worded(said, Differs(word, row, dropped=lost), Proved(lost))
    if gained or lost:
        said = _("Any further change in green plus yellow comes from %(letters)s.")
    else:
        said = _("Only that can change green plus yellow.")
    yield worded(said, settled, tests)


def _places_tried(word: str, knowledge: Knowledge) -> Iterator[Sentence]:
    untried = knowledge.unsettled(place_claims(word))
    for letter in dict.fromkeys(knowledge.unplaced):
        if places := [place for place in untried if place.letter == letter]:
            said = _("It asks whether %(letter)s is %(place)s.")
            yield say(said, Spelt(word, places), alphabet=knowledge.alphabet)
