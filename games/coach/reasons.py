"""Why a step is true, in words. These sentences follow the facts that they explain."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import claims, facts
from games.coach.claims import CountChanged, Follows, RowCount, Sentence, join
from games.coach.sentences import no_repeats, say
from games.engine.alphabets import Alphabet
from games.engine.deduction import Cell, FactKind, reasons
from games.engine.deduction.facts import POSITIONS, Claim, letter_claims, place_claims
from games.engine.deduction.knowledge import Among, Knowledge
from games.engine.deduction.steps import Deduction
from games.engine.rules import GREEN, WORD_LENGTH, YELLOW, Counts, Row


class Explanation(NamedTuple):
    """A step in words. Show the reason first, and then the conclusion."""

    reason: Sentence
    conclusion: Sentence
    rows: tuple[int, ...]
    tiles: tuple[Cell, ...]
    """The tiles that the conclusion names."""
    cited: tuple[Cell, ...]
    """The other tiles that the reason names."""


def tell(step: Deduction, rows: Sequence[Row], alphabet: Alphabet) -> Explanation:
    reason = join(explain(step, rows, alphabet))
    return Explanation(reason, facts.text(step.statements, alphabet), step.rows, (), ())


def explain(step: Deduction, rows: Sequence[Row], alphabet: Alphabet) -> list[Sentence]:
    """Short paragraphs: what the step starts from, and then its argument."""
    premises = [you_know(facts.text(step.given, alphabet))] if step.given else []
    premises += [no_repeats()] if step.needs_no_repeats else []
    if isinstance(step.reason, reasons.Supposing):
        *before, last = _supposing(step.reason, alphabet)
    else:
        before, last = [], join(_argument(step, rows, alphabet))
    is_enough = Follows(step.statements, step.rows)
    opening = [join(premises)] if premises else []
    return [*opening, *before, Sentence(last, [*last.claims, is_enough])]


def you_know(known: Sentence) -> Sentence:
    # Translators: %(facts)s, here and elsewhere, is one or more whole sentences.
    return say(_("You know: %(facts)s"), facts=known)


def contradicts(word: str, rows: Sequence[int], alphabet: Alphabet) -> Sentence:
    said = ngettext(
        "%(word)s could not be the word: it contradicts row %(rows)s.",
        "%(word)s could not be the word: it contradicts rows %(rows)s.",
        len(rows),
    )
    return say(said, claims.Misfits(word, rows), alphabet=alphabet)


def greens(row: int, number: int) -> Sentence:
    said = ngettext("Row %(row)d has %(green)d green.", "Row %(row)d has %(green)d greens.", number)
    return say(said, RowCount(row, "green", number))


def yellows(row: int, number: int) -> Sentence:
    said = ngettext(
        "Row %(row)d has %(yellow)d yellow.", "Row %(row)d has %(yellow)d yellows.", number
    )
    return say(said, RowCount(row, "yellow", number))


def _hits(row: int, number: int) -> Sentence:
    said = ngettext(
        "Row %(row)d has %(hits)d hit (green plus yellow).",
        "Row %(row)d has %(hits)d hits (green plus yellow).",
        number,
    )
    return say(said, RowCount(row, "hits", number))


def _argument(step: Deduction, rows: Sequence[Row], alphabet: Alphabet) -> Iterator[Sentence]:
    match reason := step.reason:
        case reasons.RowReason():
            return _one_row(step, reason, rows[reason.row - 1], alphabet)
        case reasons.OneLetterChanged():
            return one_letter_changed(reason, rows, alphabet)
        case reasons.LettersSwapped():
            return _letters_swapped(reason, alphabet)
        case reasons.PlacesChanged():
            return _places_changed(reason)
        case reasons.FiveBetweenThem():
            return _five_between_them(reason, alphabet)
        case _:
            return iter([_no_row(step, alphabet)])


def _one_row(
    step: Deduction, reason: reasons.RowReason, row: Row, alphabet: Alphabet
) -> Iterator[Sentence]:
    number, kinds = reason.row, {fact.kind for fact in step.facts}
    yield from _counted(step, reason, row, alphabet)
    # An argument from the hits also places its letters, if they are all green or all yellow.
    if isinstance(reason, reasons.AllCaught | reasons.OthersRuledOut | reasons.TooFewOthers):
        if FactKind.AT in kinds:
            yield _no_yellows(number)
        if kinds & {FactKind.ELSEWHERE, FactKind.NOT_AT}:
            yield _no_greens(number)
    if isinstance(reason, reasons.NoYellows | reasons.YellowsAccountedFor) and step.facts:
        kind, letter, _position = step.facts[0]
        if kind is FactKind.ABSENT:
            wrong = [place.denied() for place in place_claims(row.word) if place.letter == letter]
            said = _("That is not the right place for %(letter)s.")
            yield say(said, Follows(wrong), alphabet=alphabet)


def _no_greens(row: int) -> Sentence:
    said = _("Row %(row)d has no green, so none of its letters is in the right place.")
    return say(said, RowCount(row, "green", 0))


def _no_yellows(row: int) -> Sentence:
    said = _("Row %(row)d has no yellow, so a letter of it scores only in the right place.")
    return say(said, RowCount(row, "yellow", 0))


def _counted(
    step: Deduction, reason: reasons.RowReason, row: Row, alphabet: Alphabet
) -> Iterator[Sentence]:
    number, (word, clue) = reason.row, row
    assert isinstance(clue, Counts)
    if isinstance(reason, (*reasons.HITS, reasons.TooFewOthers)):
        yield _hits(number, clue.green + clue.yellow)
    elif isinstance(reason, reasons.GREENS):
        yield greens(number, clue.green)
    has_choice = any(isinstance(each, Among) for each in step.given)
    match reason:
        case reasons.NoHits():
            yield say(_("Row %(row)d has no green and no yellow."), RowCount(number, "hits", 0))
        case reasons.NoGreens():
            yield _no_greens(number)
        case reasons.NoYellows():
            yield _no_yellows(number)
        case reasons.AllCaught():
            said = _("Row %(row)d has no grey: it caught all five letters.")
            yield say(said, RowCount(number, "grey", 0))
        case reasons.TooFewOthers(letter=letter):
            said = _("It cannot reach that without its repeated %(letter)s.")
            is_in = Follows([Claim(letter)], [number])
            yield say(said, claims.RowHas(number, letter, copies=2), is_in, alphabet=alphabet)
        # Of "one of S and T", neither is ruled out and only one scores.
        case reasons.OthersRuledOut() if has_choice:
            yield _leaves(_rest(step, letter_claims(word), alphabet), number, alphabet)
        case reasons.OnlyGreensLeft() if has_choice:
            yield _leaves(_rest(step, place_claims(word), alphabet), number, alphabet)
        case reasons.OthersRuledOut():
            said = _("That takes every letter of the row that is not ruled out.")
            yield say(said, claims.AllNeeded(number, "hits"))
        case reasons.OnlyGreensLeft():
            said = _("No other letter of the row can be green.")
            yield say(said, claims.AllNeeded(number, "green"))
        case reasons.HitsAccountedFor():
            said = _("What you know accounts for that, so the rest of the row scores nothing.")
            yield say(said, claims.AccountedFor(number, "hits"))
        case reasons.GreensAccountedFor():
            said = _("What you know accounts for that, so no other letter of the row is green.")
            yield say(said, claims.AccountedFor(number, "green"))
        case reasons.YellowsAccountedFor():
            yield yellows(number, clue.yellow)
            said = _(
                "What you know accounts for that, so any other letter is green or scores nothing."
            )
            yield say(said, claims.AccountedFor(number, "yellow"))
        case _ if step.among and step.has_premises:
            yield _leaves(step.among, number, alphabet)


def _rest(step: Deduction, tiles: Sequence[Claim], alphabet: Alphabet) -> Among:
    """The tiles that the step's premises do not speak of, which all hold."""
    known = Knowledge(step.given, alphabet=alphabet, no_repeats=step.needs_no_repeats)
    chosen_from = {claim for among in known.amongs for claim in among.claims}
    rest = tuple(tile for tile in known.unsettled(tiles) if tile not in chosen_from)
    return Among(rest, len(rest))


def _leaves(among: Among, row: int, alphabet: Alphabet) -> Sentence:
    said = _("With what you know set aside, that leaves %(left)d for %(letters)s.")
    return say(said, Follows([among], [row]), alphabet=alphabet)


def one_letter_changed(
    reason: reasons.OneLetterChanged, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[Sentence]:
    pair, at = (reason.first, reason.second), reason.position
    said = _("From row %(first)d to row %(second)d only the %(place)s letter changed.")
    yield say(said, claims.PlacesDiffer(*pair, [at]))

    words = [rows[number - 1].word for number in pair]
    old, new = (_Changed(number, w, at, pair) for number, w in zip(pair, words, strict=True))
    counts = (
        CountChanged(*pair, "green", reason.greens),
        CountChanged(*pair, "yellow", reason.yellows),
    )

    def outcome(message: str, **sides: claims.Checkable) -> Sentence:
        return say(message, *counts, alphabet=alphabet, **sides)

    match reason.greens, reason.yellows:
        case -1, 0:
            said = _("A green was lost. So %(old)s was that green, and %(new)s adds nothing.")
            yield outcome(said, old=old.coloured(GREEN), new=new.adds_nothing())
        case 1, 0:
            said = _("A green was gained. So %(new)s is that green, and %(old)s added nothing.")
            yield outcome(said, old=old.adds_nothing(), new=new.coloured(GREEN))
        case 0, -1:
            said = _("A yellow was lost. So %(old)s was that yellow, and %(new)s adds nothing.")
            yield outcome(said, old=old.coloured(YELLOW), new=new.adds_nothing())
        case 0, 1:
            said = _("A yellow was gained. So %(new)s is that yellow, and %(old)s added nothing.")
            yield outcome(said, old=old.adds_nothing(), new=new.coloured(YELLOW))
        # A repeated letter can hand its hit to its other copy, and then the other letter is no hit.
        case -1, 1 if old.is_repeated:
            said = _("A green became a yellow. So %(old)s was that green.")
            yield from (outcome(said, old=old.coloured(GREEN)), _even_trade(*pair))
        case 1, -1 if new.is_repeated:
            said = _("A yellow became a green. So %(new)s is that green.")
            yield from (outcome(said, new=new.coloured(GREEN)), _even_trade(*pair))
        case -1, 1:
            said = _(
                "A green became a yellow. So %(old)s was that green, and %(new)s is misplaced."
            )
            yield outcome(said, old=old.coloured(GREEN), new=new.coloured(YELLOW))
        case 1, -1:
            said = _(
                "A yellow became a green. So %(new)s is that green, and %(old)s was misplaced."
            )
            yield outcome(said, old=old.coloured(YELLOW), new=new.coloured(GREEN))
        case 0, 0:
            said = _(
                "The counts stayed the same. So neither %(old)s nor %(new)s is green there, "
                "and one adds as much as the other."
            )
            alike = Follows([Among((old.hit, new.hit.denied()), 1)], pair)
            yield say(
                said, *counts, alike, alphabet=alphabet, old=old.not_green(), new=new.not_green()
            )
        case -1, 2:
            yield outcome(_("A green was lost and two yellows were gained."))
        case _:
            yield outcome(_("A green was gained and two yellows were lost."))


class _Changed:
    """One of the two tiles in which a pair of rows differ, and what can be claimed of it."""

    def __init__(self, row: int, word: str, position: int, pair: tuple[int, int]) -> None:
        self._tile, self._letter, self._pair = Cell(row, position), word[position], pair
        self.hit = Claim(self._letter, copies=word.count(self._letter))
        self.is_repeated = self.hit.copies > 1

    def coloured(self, colour: str) -> claims.Coloured:
        return claims.Coloured(self._tile, self._letter, colour)

    def adds_nothing(self) -> Follows:
        return Follows([self.hit.denied()], self._pair)

    def not_green(self) -> Follows:
        return Follows([Claim(self._letter, self._tile.position, true=False)], self._pair)


def _even_trade(first: int, second: int) -> Sentence:
    said = _("Green plus yellow stayed the same, so it was an even trade.")
    return say(said, CountChanged(first, second, "hits", 0))


def _letters_swapped(reason: reasons.LettersSwapped, alphabet: Alphabet) -> Iterator[Sentence]:
    pair = reason.first, reason.second
    said = _(
        "Row %(second)d has the letters of row %(first)d, but %(added)s instead of %(dropped)s."
    )
    yield say(said, claims.LettersTraded(*pair, reason.dropped, reason.added), alphabet=alphabet)
    if not reason.hits:
        yield _even_trade(*pair)
        return
    if reason.hits > 0:
        effect = _("Green plus yellow rose by %(change)d, and only that trade can be the cause.")
    else:
        effect = _("Green plus yellow fell by %(change)d, and only that trade can be the cause.")
    yield say(effect, CountChanged(*pair, "hits", reason.hits))


def _places_changed(reason: reasons.PlacesChanged) -> Iterator[Sentence]:
    pair = reason.first, reason.second
    differ = claims.PlacesDiffer(*pair, reason.positions)
    if len(reason.positions) == WORD_LENGTH:
        yield say(_("From row %(first)d to row %(second)d every place changed."), differ)
    elif isinstance(reason, reasons.Rearranged):
        said = _("Row %(second)d is row %(first)d with places %(numbers)s rearranged.")
        yield say(said, differ, claims.LettersTraded(*pair, "", ""))
    else:
        said = _("From row %(first)d to row %(second)d only places %(numbers)s changed.")
        yield say(said, differ)
    if reason.greens > 0:
        effect = _("The greens rose by %(change)d, and only those places can be the cause.")
    elif reason.greens < 0:
        effect = _("The greens fell by %(change)d, and only those places can be the cause.")
    else:
        effect = _("The greens stayed the same, so those places hold as many in each row.")
    yield say(effect, CountChanged(*pair, "green", reason.greens))


def _five_between_them(reason: reasons.FiveBetweenThem, alphabet: Alphabet) -> Iterator[Sentence]:
    rows, shared = reason.rows, alphabet.in_order(set(reason.shared))
    said = ngettext(
        "In row %(rows)s, green plus yellow comes to %(hits)d.",
        "In rows %(rows)s, green plus yellow comes to %(hits)d in all.",
        len(rows),
    )
    yield say(said, claims.TotalHits(rows, reason.hits))
    if shared:
        said = ngettext(
            "Only %(letters)s can count in more than one of them.",
            "Only %(letters)s can count in more than one of them.",
            len(shared),
        )
        yield say(said, claims.Shared(rows, shared), alphabet=alphabet)
    elif len(rows) > 1:
        yield say(_("No letter can count in more than one of them."), claims.Shared(rows, ()))
    if reason.hits - len(reason.shared) < WORD_LENGTH:
        said = _("With the letters known besides, that makes all five.")
        yield say(said, claims.MakesFive(rows, with_known=True))
    else:
        said = _("That makes all five letters of the word.")
        yield say(said, claims.MakesFive(rows, with_known=False))


def _no_row(step: Deduction, alphabet: Alphabet) -> Sentence:
    claim: claims.Checkable = Follows(step.statements)
    match step.reason:
        case reasons.OneLetterLeft():
            said = _("No other of the word’s five letters can be %(place)s.")
        case reasons.OnePlaceLeft():
            said = _("That leaves %(letter)s nowhere else to go.")
        case reasons.TwoPlacesLeft(letter) if step.among:
            said = _("That leaves %(letter)s just two places.")
            places = (Claim(letter, position) for position in POSITIONS)
            claim = Follows([place.denied() for place in places if place not in step.among.claims])
        case reasons.OnlyOne(letter):
            said = _("There is no second %(letter)s for another place.")
            claim = Follows([Claim(letter, copies=2, true=False)])
        case reasons.TwoPlaces():
            said = _("One %(letter)s cannot fill two places.")
        case reasons.AllFound():
            said = _("That makes all five letters of the word.")
            claim = claims.MakesFive((), with_known=True)
        case reasons.PlaceTaken():
            said = _("A place holds only one letter.")
        case _:
            said = _("Together, those leave no choice.")
    return say(said, claim, alphabet=alphabet)


def supposition(reason: reasons.Supposing, alphabet: Alphabet) -> Sentence:
    supposed = facts.text([reason.supposed], alphabet, claims.Supposed)
    return say(_("Suppose this: %(facts)s"), facts=supposed)


def _supposing(reason: reasons.Supposing, alphabet: Alphabet) -> Iterator[Sentence]:
    yield supposition(reason, alphabet)
    for row, forced, makes_five in reason.steps:
        then = facts.text(forced, alphabet, partial(Follows, rows=[row]))
        if makes_five:
            said = _(
                "The hits of row %(row)d and the letters known besides would then make all five. "
                "That would mean: %(facts)s"
            )
            yield say(said, claims.MakesFive([row], with_known=True), facts=then)
        else:
            own = claims.RowHas(row, [fact.letter for fact in forced])
            yield say(
                _("Row %(rows)s would then say: %(facts)s"), own, alphabet=alphabet, facts=then
            )
    said = _("But then row %(rows)s could not have its counts, so what we supposed is false.")
    yield say(said, claims.Impossible(reason.broken))
