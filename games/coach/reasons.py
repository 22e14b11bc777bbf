"""A step of reasoning in words, as a person would give it: the reason, then the conclusion."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import claims, facts
from games.coach.claims import NOTHING, CountChanged, Follows, Played, RowCount, Sentence, join
from games.coach.sentences import no_repeats, say
from games.engine.alphabets import Alphabet
from games.engine.deduction import Cell, Fact, FactKind, reasons, tiles
from games.engine.deduction.facts import POSITIONS, Claim, letter_claims, place_claims
from games.engine.deduction.knowledge import Among, Knowledge, Statement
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
    order = "".join(rows[number - 1].word for number in step.rows)
    promise = no_repeats() if step.needs_no_repeats else NOTHING
    premises = join([promise, facts.text(_just_enough(step, rows), alphabet, order=order)])
    is_enough = Sentence("", [Follows(step.statements, step.rows)])
    return Explanation(
        join([*_argument(step, premises, rows, alphabet), is_enough]),
        facts.text(step.statements, alphabet, order=order),
        step.rows,
        *tiles.named_by(step, rows),
    )


def _just_enough(step: Deduction, rows: Sequence[Row]) -> list[Statement]:
    """The premises, with "C is in the word" for "C is first" where its place does not matter."""
    by_letters = isinstance(
        step.reason, reasons.HitsAccountedFor | reasons.HitsLeft | reasons.LettersSwapped
    )
    words = [rows[number - 1].word for number in step.rows]

    def says_too_much(fact: Fact) -> bool:
        if fact.kind is FactKind.TWICE:
            return (
                bool(words)
                and not isinstance(step.reason, reasons.FiveBetweenThem | reasons.Supposing)
                and all(word.count(fact.letter) < 2 for word in words)
            )
        return by_letters and fact.kind in (FactKind.AT, FactKind.ELSEWHERE)

    return [
        Fact(FactKind.PRESENT, each.letter)
        if isinstance(each, Fact) and says_too_much(each)
        else each
        for each in step.given
    ]


def played(number: int, rows: Sequence[Row]) -> Played:
    return Played(number, rows[number - 1].word)


def contradicts(word: str, rows: Sequence[int], alphabet: Alphabet) -> Sentence:
    said = ngettext(
        "%(word)s could not be the word: it contradicts row %(rows)s.",
        "%(word)s could not be the word: it contradicts rows %(rows)s.",
        len(rows),
    )
    return say(said, claims.Misfits(word, rows), alphabet=alphabet)


def counts(number: int, rows: Sequence[Row], alphabet: Alphabet) -> Sentence:
    green, yellow, _grey = _clue(number, rows)
    if not (green or yellow):
        # Translators: %(word)s, here and elsewhere, is a played word in capitals, such as STARE.
        said = _("%(word)s has no greens and no yellows.")
    elif not yellow:
        said = ngettext(
            "%(word)s has %(green)d green and no yellows.",
            "%(word)s has %(green)d greens and no yellows.",
            green,
        )
    elif not green:
        said = ngettext(
            "%(word)s has %(yellow)d yellow and no greens.",
            "%(word)s has %(yellow)d yellows and no greens.",
            yellow,
        )
    elif green == 1:
        said = ngettext(
            "%(word)s has 1 green and %(yellow)d yellow.",
            "%(word)s has 1 green and %(yellow)d yellows.",
            yellow,
        )
    else:
        # Translators: %(green)d is 2 or 3.
        said = ngettext(
            "%(word)s has %(green)d greens and %(yellow)d yellow.",
            "%(word)s has %(green)d greens and %(yellow)d yellows.",
            yellow,
        )
    both = RowCount(number, "green", green), RowCount(number, "yellow", yellow)
    return say(said, *both, played(number, rows), alphabet=alphabet)


def _clue(number: int, rows: Sequence[Row]) -> Counts:
    clue = rows[number - 1].clue
    assert isinstance(clue, Counts)
    return clue


def _argument(
    step: Deduction, premises: Sentence, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[Sentence]:
    match reason := step.reason:
        case reasons.RowReason():
            yield premises
            yield from _OneRow(step, reason.row, rows, alphabet).sentences()
        case reasons.OneLetterChanged():
            yield from (*one_letter_changed(reason, rows, alphabet), premises)
        case reasons.LettersSwapped():
            yield from (*_letters_swapped(reason, rows, alphabet), premises)
            yield _one_way(step) if reason.hits and step.has_premises else NOTHING
        case reasons.PlacesChanged():
            yield from (*_places_changed(reason, rows, alphabet), premises)
            yield _one_way(step) if step.has_premises else NOTHING
        case reasons.FiveBetweenThem():
            yield premises
            yield from _five_between_them(reason, rows, alphabet)
        case reasons.Supposing():
            yield premises
            yield from consequences(reason, rows, alphabet)
            yield refutation(reason, rows, alphabet)
        case _:
            yield from (premises, _no_row(step, alphabet))


class _OneRow:
    """The argument from one row's counts, once its premises have been said."""

    def __init__(
        self, step: Deduction, number: int, rows: Sequence[Row], alphabet: Alphabet
    ) -> None:
        self._step, self._number, self._alphabet = step, number, alphabet
        self._word, self._clue = rows[number - 1].word, _clue(number, rows)
        self._counts = counts(number, rows, alphabet)
        self._known = Knowledge(step.given, alphabet=alphabet, no_repeats=step.needs_no_repeats)

    def sentences(self) -> Iterator[Sentence]:
        letters, places = letter_claims(self._word), place_claims(self._word)
        match reason := self._step.reason:
            case reasons.NoGreens():
                said = _("%(word)s has no greens, so none of its letters is in the right place.")
                yield self._say(said, RowCount(self._number, "green", 0))
            case reasons.NoYellows() | reasons.YellowsAccountedFor():
                yield from self._yellows_found()
            case reasons.AllCaught():
                said = _("So all five of its letters are in the word.")
                yield from (self._counts, self._say(said, RowCount(self._number, "grey", 0)))
            case reasons.TooFewOthers(letter=letter) if all(
                c.letter == letter for c in self._not_ruled_out(letters)
            ):
                yield from self._only_ones_left()
            case reasons.TooFewOthers(letter=letter):
                copies = 2 if any(f.kind is FactKind.TWICE for f in self._step.facts) else 1
                yield from self._needs([Claim(letter, copies=n + 1) for n in range(copies)])
            # Of "either S or T", neither is ruled out and only one scores.
            case reasons.OthersRuledOut() | reasons.OnlyGreensLeft() if self._known.amongs:
                is_green = isinstance(reason, reasons.OnlyGreensLeft)
                yield from self._needs(self._in_doubt(places if is_green else letters))
            case reasons.OthersRuledOut():
                yield from self._only_ones_left()
            case reasons.OnlyGreensLeft():
                yield self._must_be("green", self._not_ruled_out(places))
            case reasons.HitsAccountedFor():
                yield from (self._counts, self._none_left())
            case reasons.GreensAccountedFor():
                said = ngettext(
                    "That green is accounted for, so none of its other tiles is green.",
                    "Those greens are accounted for, so none of its other tiles is green.",
                    self._clue.green,
                )
                spent = claims.AccountedFor(self._number, "green")
                yield from (self._counts, self._say(said, spent))
            case reasons.HitsLeft() | reasons.GreensLeft():
                yield from (self._counts, self._some_left())
            case _:
                yield self._counts

    def _say(self, message: str, *claimed: claims.Checkable) -> Sentence:
        return say(message, *claimed, Played(self._number, self._word), alphabet=self._alphabet)

    def _not_ruled_out(self, some: Sequence[Claim]) -> list[Claim]:
        return [claim for claim in some if not self._known.giving(claim.denied())]

    def _in_doubt(self, some: Sequence[Claim]) -> list[Claim]:
        """Those that the premises do not speak of."""
        chosen_from = {claim for among in self._known.amongs for claim in among.claims}
        return [claim for claim in self._known.unsettled(some) if claim not in chosen_from]

    def _needs(self, some: Sequence[Claim]) -> Iterator[Sentence]:
        yield self._counts
        needed = Follows([Among(tuple(some), len(some))], [self._number])
        yield self._say(_("It cannot score that much without %(letters)s."), needed)

    def _only_ones_left(self) -> Iterator[Sentence]:
        left = self._not_ruled_out(letter_claims(self._word))[: WORD_LENGTH - self._clue.grey]
        if not self._clue.yellow:
            yield self._must_be("green", left)
        elif not self._clue.green:
            yield self._must_be("yellow", left)
        else:
            yield self._counts
            scorers = claims.Scorers(self._number, "hits", left)
            yield self._say(_("Those can only be %(letters)s."), scorers)

    def _must_be(self, colour: claims.Count, some: Sequence[Claim]) -> Sentence:
        scorers = claims.Scorers(self._number, colour, some)
        return must_be(scorers, self._word, self._alphabet)

    def _none_left(self) -> Sentence:
        new = {fact.letter for fact in self._step.facts}
        rest = tuple(c for c in self._in_doubt(letter_claims(self._word)) if c.letter in new)
        spent = claims.AccountedFor(self._number, "hits")
        said = _("That leaves nothing for %(letters)s.")
        return self._say(said, spent, Follows([Among(rest, 0)], [self._number]))

    def _some_left(self) -> Sentence:
        among, green, yellow = self._step.among, self._clue.green, self._clue.yellow
        assert among
        if isinstance(self._step.reason, reasons.GreensLeft):
            said = _("That leaves one green for %(letters)s.")
        elif among.number < green + yellow:
            said = _("That leaves %(left)d for %(letters)s to share.")
        else:
            return NOTHING
        ordered = sorted(among.claims, key=lambda claim: self._word.index(claim.letter))
        return self._say(said, Follows([among._replace(claims=tuple(ordered))], [self._number]))

    def _yellows_found(self) -> Iterator[Sentence]:
        places, known = place_claims(self._word), self._known
        can_be_green = {place.letter for place in self._not_ruled_out(places)}
        letters = [Claim(letter) for letter in dict.fromkeys(self._word)]
        if self._clue.yellow:
            yellows = [c for c in letters if known.giving(c) and c.letter not in can_be_green]
            yield self._must_be("yellow", yellows)
        else:
            yield self._say(_("%(word)s has no yellows."), RowCount(self._number, "yellow", 0))
        out = {fact.letter for fact in self._step.facts if fact.kind is FactKind.ABSENT}
        if out:
            yield self._not_green([place for place in places if place.letter in out])
        if greens := [p for p in places if any(f.claims() == (p,) for f in self._step.facts)]:
            said = ngettext(
                "So its %(letters)s must be green.",
                "So its %(letters)s must be green.",
                len(greens),
            )
            yield self._say(said, Follows(greens, [self._number]))

    def _not_green(self, places: Sequence[Claim]) -> Sentence:
        pattern, size = self._known.pattern, len({place.letter for place in places})
        wrong = Follows([place.denied() for place in places])
        owners = [Claim(pattern[at], at) for at in POSITIONS if Claim(self._word[at], at) in places]
        if not all(owner.letter for owner in owners):
            said = ngettext(
                "Its %(letters)s cannot be green.", "Its %(letters)s cannot be green.", size
            )
            return self._say(said, wrong)
        said = ngettext(
            "Its %(letters)s sits where another letter belongs.",
            "Its %(letters)s sit where other letters belong.",
            size,
        )
        return self._say(said, Follows(owners), claims.Spelt(self._word, places), wrong)


def must_be(scorers: claims.Scorers, word: str, alphabet: Alphabet) -> Sentence:
    """Which letters make up a row's greens, or its yellows."""
    number = len(scorers.tiles)
    if scorers.count == "green":
        said = ngettext(
            "So the green in %(word)s must be %(letters)s.",
            "So the greens in %(word)s must be %(letters)s.",
            number,
        )
    else:
        said = ngettext(
            "So the yellow in %(word)s must be %(letters)s.",
            "So the yellows in %(word)s must be %(letters)s.",
            number,
        )
    return say(said, scorers, Played(scorers.row, word), alphabet=alphabet)


def _about_both(
    message: str,
    reason: reasons.PairReason,
    claim: claims.Checkable,
    rows: Sequence[Row],
    alphabet: Alphabet,
) -> Sentence:
    first, second = played(reason.first, rows), played(reason.second, rows)
    return say(message, claim, alphabet=alphabet, earlier=first, word=second)


def _replaced(
    reason: reasons.PairReason, positions: Sequence[int], rows: Sequence[Row], alphabet: Alphabet
) -> Sentence:
    old, new = ([rows[row - 1].word[at] for at in positions] for row in reason.rows_used())
    claim = claims.Replaced(reason.first, reason.second, old, new)
    # Translators: as in "STORE is STARE with O instead of A." There may be lists of letters.
    said = _("%(word)s is %(earlier)s with %(added)s instead of %(dropped)s.")
    return _about_both(said, reason, claim, rows, alphabet)


def one_letter_changed(
    reason: reasons.OneLetterChanged, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[Sentence]:
    pair, at = (reason.first, reason.second), reason.position
    yield _replaced(reason, [at], rows, alphabet)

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
            said = _("A green became a yellow. So %(old)s was that green, and %(new)s is yellow.")
            yield outcome(said, old=old.coloured(GREEN), new=new.coloured(YELLOW))
        case 1, -1:
            said = _("A yellow became a green. So %(new)s is that green, and %(old)s was yellow.")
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


def _one_way(step: Deduction) -> Sentence:
    return say(_("That adds up in only one way."), Follows(step.statements, step.rows))


def _letters_swapped(
    reason: reasons.LettersSwapped, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[Sentence]:
    pair = reason.first, reason.second
    said = _("%(word)s has the letters of %(earlier)s, but %(added)s instead of %(dropped)s.")
    old, new = (letter_claims(rows[row - 1].word) for row in pair)
    traded = claims.LettersTraded(
        *pair, [c for c in old if c not in new], [c for c in new if c not in old]
    )
    yield _about_both(said, reason, traded, rows, alphabet)
    if not reason.hits:
        yield _even_trade(*pair)
        return
    if reason.hits > 0:
        effect = _("That raised green plus yellow by %(change)d.")
    else:
        effect = _("That lowered green plus yellow by %(change)d.")
    yield say(effect, CountChanged(*pair, "hits", reason.hits))


def _places_changed(
    reason: reasons.PlacesChanged, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[Sentence]:
    if len(reason.positions) == WORD_LENGTH:
        yield from (counts(number, rows, alphabet) for number in reason.rows_used())
        return
    yield _replaced(reason, reason.positions, rows, alphabet)
    if reason.greens > 0:
        effect = _("That raised the greens by %(change)d.")
    elif reason.greens < 0:
        effect = _("That lowered the greens by %(change)d.")
    else:
        effect = _("The number of greens stayed the same.")
    yield say(effect, CountChanged(reason.first, reason.second, "green", reason.greens))


def words(numbers: Sequence[int], rows: Sequence[Row], alphabet: Alphabet) -> Sentence:
    """The rows' words as a list, for a slot."""
    named = [played(number, rows) for number in numbers]
    return Sentence(facts.listed(facts.shown(each.word, alphabet) for each in named), named)


def _five_between_them(
    reason: reasons.FiveBetweenThem, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[Sentence]:
    numbers, shared = reason.rows, alphabet.in_order(set(reason.shared))
    if len(numbers) == 1:
        yield counts(numbers[0], rows, alphabet)
    else:
        said = _("In %(words)s together, green plus yellow comes to %(hits)d.")
        total = claims.TotalHits(numbers, reason.hits)
        yield say(said, total, words=words(numbers, rows, alphabet))
    if shared:
        said = ngettext(
            "Only %(letters)s can count in more than one of them, so take away %(number)d.",
            "Only %(letters)s can count in more than one of them, so take away %(number)d.",
            len(shared),
        )
        yield say(said, claims.Shared(numbers, shared, len(reason.shared)), alphabet=alphabet)
    elif len(numbers) > 1:
        yield say(_("No letter can count in more than one of them."), claims.Shared(numbers, (), 0))
    if reason.hits - len(reason.shared) < WORD_LENGTH:
        said = _("With the letters known besides, that makes all five.")
        yield say(said, claims.MakesFive(numbers, with_known=True))
    else:
        said = _("That makes all five letters of the word.")
        yield say(said, claims.MakesFive(numbers, with_known=False))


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
            return NOTHING  # An open choice and the fact that settles it speak for themselves.
    return say(said, claim, alphabet=alphabet)


def supposition(reason: reasons.Supposing, alphabet: Alphabet) -> Sentence:
    supposed = facts.text([reason.supposed], alphabet, claims.Supposed)
    # Translators: %(facts)s, here and elsewhere, is one or more whole sentences.
    return say(_("Suppose this: %(facts)s"), facts=supposed)


def consequences(
    reason: reasons.Supposing, rows: Sequence[Row], alphabet: Alphabet
) -> Iterator[Sentence]:
    """The supposition and where it leads, short of the row that it breaks."""
    worded = partial(say, alphabet=alphabet)
    yield supposition(reason, alphabet)
    for row, forced, makes_five in reason.steps:
        then = facts.text(forced, alphabet, partial(Follows, rows=[row]))
        claim: claims.Checkable
        if makes_five:
            said = _(
                "With the greens and yellows of %(word)s, that would make all five letters. "
                "That would mean: %(facts)s"
            )
            claim = claims.MakesFive([row], with_known=True)
        else:
            said = _("The counts of %(word)s would then mean: %(facts)s")
            claim = claims.RowHas(row, [fact.letter for fact in forced])
        yield worded(said, claim, played(row, rows), facts=then)


def refutation(reason: reasons.Supposing, rows: Sequence[Row], alphabet: Alphabet) -> Sentence:
    said = _("But then %(word)s could not have its counts, so we supposed wrongly.")
    return say(
        said, claims.Impossible(reason.broken), played(reason.broken, rows), alphabet=alphabet
    )
