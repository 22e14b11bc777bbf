"""Checking the coach's claims against the secret and against every string of five letters.

It owes nothing to the engine's reasoning. A set of strings is the bits of an integer.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, reduce
from itertools import permutations
from operator import and_, or_

from games.coach import claims
from games.engine.deduction import Fact
from games.engine.deduction.facts import Claim
from games.engine.deduction.knowledge import Among
from games.engine.rules import GREEN, YELLOW, Counts, Rules, score

PLACES = range(5)


class Untrue(AssertionError):
    pass


def tiles(word):
    """Each tile as "the secret has this many of its letter, or more"."""
    return [Claim(letter, copies=word[: at + 1].count(letter)) for at, letter in enumerate(word)]


def places(word):
    return [Claim(letter, at) for at, letter in enumerate(word)]


class Strings:
    def __init__(self, letters):
        self.letters, size = letters, len(letters)
        self.all = (1 << size**5) - 1
        self._first = [
            int(("0" * (size - 1) * size**at + "1" * size**at) * size ** (4 - at), 2)
            for at in PLACES
        ]
        self.where = lru_cache(150_000_000 * 8 // size**5)(self._where)
        self.fitting = lru_cache(32)(self._fitting)

    def at(self, letter, place):
        return self._first[place] << self.letters.index(letter) * len(self.letters) ** place

    def only(self, word):
        return reduce(and_, map(self.at, word, PLACES))

    def by_number(self, sets, among=None):
        """For each number from 0, the strings that are in just so many of the sets."""
        tally = [self.all if among is None else among]
        for members in sets:
            inside = [some & members for some in tally]
            outside = [some ^ both for some, both in zip(tally, inside, strict=True)]
            tally = [a | b for a, b in zip([*outside, 0], [0, *inside], strict=True)]
        return tally

    def _where(self, said):
        if isinstance(said, Among):
            tally = self.by_number(map(self.where, said.claims))
            return tally[said.number] if said.exact else reduce(or_, tally[said.number :])
        if isinstance(said, Fact):
            return self.agreeing(said.claims())
        letter, place, copies, true = said
        if not true:
            return self.all ^ self.where(Claim(letter, place, copies))
        if place is not None:
            return self.at(letter, place)
        return reduce(or_, self.by_number(self.at(letter, at) for at in PLACES)[copies:], 0)

    def agreeing(self, statements):
        return reduce(and_, map(self.where, statements), self.all)

    def colour(self, word, at, colour):
        letter, green = word[at], self.at(word[at], at)
        if colour == GREEN:
            return green
        # It is yellow if the secret has a copy for each earlier tile, each later green, and itself.
        later = self.by_number(self.at(letter, i) for i in PLACES if i > at and word[i] == letter)
        before = word[: at + 1].count(letter)
        enough = (s & self.where(Claim(letter, copies=before + n)) for n, s in enumerate(later))
        yellow = reduce(or_, enough) & ~green
        return yellow if colour == YELLOW else self.all ^ green ^ yellow

    def _fitting(self, row):
        word, clue = row
        if not isinstance(clue, Counts):
            return reduce(and_, (self.colour(word, at, clue[at]) for at in PLACES))
        greens = self.by_number(map(self.where, places(word)))[clue.green]
        return self.by_number(map(self.where, tiles(word)), greens)[clue.green + clue.yellow]

    @cached_property
    def unrepeated(self):
        return self.agreeing(Claim(letter, copies=2, true=False) for letter in self.letters)


strings_of = cache(Strings)


@lru_cache(256)
def _left(rules, answers, rows):
    if not rows:
        return list(answers)
    word, clue = rows[-1]
    return [each for each in _left(rules, answers, rows[:-1]) if rules.clue(each, word) == clue]


def readings(secret, word):
    """The word's true colours, with a repeated letter's yellows on any of its misplaced copies."""
    actual = score(secret, word)
    return {
        "".join(actual[i] for i in order)
        for order in permutations(PLACES)
        if all(word[i] == word[at] for at, i in enumerate(order))
        and all(i == at or GREEN not in (actual[i], actual[at]) for at, i in enumerate(order))
    }


@dataclass(frozen=True)
class Position:
    """All that is so at the moment when something is said."""

    rules: Rules
    letters: str
    secret: str
    rows: list
    answers: tuple = ()
    guesses: tuple = ()
    level: str = "standard"
    notes: dict = field(default_factory=dict)
    given_away: tuple = ()
    met: Counter = field(default_factory=Counter)
    """How many claims of each kind have been checked."""

    def after(self, rows):
        return replace(self, rows=self.rows[:rows])

    @cached_property
    def possible(self):
        strings = strings_of(self.letters)
        allowed = strings.unrepeated if self.level == "easy" else strings.all
        allowed &= strings.agreeing(self.given_away)
        return reduce(and_, map(strings.fitting, self.rows), allowed)

    @cached_property
    def left(self):
        return _left(self.rules, tuple(self.answers), tuple(self.rows))

    def reader(self):
        return Reader(self)

    def check(self, *sentences):
        """The sentences are one text: each may lean on those before it."""
        reader = self.reader()
        for sentence in sentences:
            if not isinstance(sentence, claims.Sentence):
                raise Untrue(f"{sentence!r} is not made from claims.")
            for claim in sentence.claims:
                self.met[type(claim)] += 1
                if not getattr(reader, type(claim).__name__)(**vars(claim)):
                    played = " ".join(row.word for row in self.rows)
                    text = " ".join(sentences)
                    raise Untrue(f"{self.secret} after {played}, {self.level}: {text!r}: {claim}")


class Reader:
    """Someone who believes only what the text has said so far. It has a method for each claim."""

    def __init__(self, position):
        self.now, self.strings = position, strings_of(position.letters)
        self.premises, self.before_supposing = self.strings.all, None
        self.stated = []

    def word(self, row):
        assert row > 0
        return self.now.rows[row - 1].word

    def count(self, row, count):
        green, yellow, grey = self.now.rows[row - 1].clue
        return {"green": green, "yellow": yellow, "grey": grey, "hits": green + yellow}[count]

    def given(self, rows):
        fitting = (self.strings.fitting(self.now.rows[row - 1]) for row in rows)
        return reduce(and_, fitting, self.premises)

    def always(self, among, statements):
        return among & self.strings.agreeing(statements) == among

    def can_hold(self, claim):
        return bool(self.premises & self.strings.where(claim))

    def scoring(self, word, at, count):
        colours = {"green": [GREEN], "yellow": [YELLOW], "hits": [GREEN, YELLOW]}[count]
        return reduce(or_, (self.strings.colour(word, at, colour) for colour in colours))

    def numbers(self, sets):
        """In how many of the sets a string that fits the premises can be."""
        return {n for n, some in enumerate(self.strings.by_number(sets, self.premises)) if some}

    def Proved(self, statements):
        self.stated += statements
        self.premises &= self.strings.agreeing(statements)
        return self.Revealed(statements) and self.always(self.now.possible, statements)

    def Revealed(self, statements):
        return all(each.holds(self.now.secret) for each in statements)

    def NoRepeats(self):
        self.premises &= self.strings.unrepeated
        return self.now.level == "easy" and len(set(self.now.secret)) == 5

    def Supposed(self, statements):
        self.before_supposing = self.premises
        self.premises &= self.strings.agreeing(statements)
        return not self.Revealed(statements)

    def Follows(self, statements, rows):
        follows = self.always(self.given(rows), statements)
        if self.before_supposing is None:
            return follows and self.Revealed(statements)
        self.premises &= self.strings.agreeing(statements)
        return follows

    def Impossible(self, row):
        fitting = self.given([row])
        self.premises, self.before_supposing = self.before_supposing, None
        return not fitting

    def AccountedFor(self, row, count):
        sets = (self.scoring(self.word(row), at, count) for at in PLACES)
        return min(self.numbers(sets)) == self.count(row, count)

    def Scorers(self, row, count, tiles):
        word, fitting, named = self.word(row), self.given([row]), [tile.letter for tile in tiles]
        for letter in set(word):
            own = (self.scoring(word, at, count) for at in PLACES if word[at] == letter)
            if self.strings.by_number(own, fitting)[named.count(letter)] != fitting:
                return False
        return len(named) == self.count(row, count)

    def Shared(self, rows, letters, number):
        every = Counter(filter(self.can_hold, (t for row in rows for t in tiles(self.word(row)))))
        again = every - Counter(set(every))
        return {tile.letter for tile in again} <= set(letters) and again.total() <= number

    def MakesFive(self, rows, with_known):
        caught = {tile for row in rows for tile in tiles(self.word(row))}
        if with_known:
            every = (Claim(letter, copies=n) for letter in self.now.letters for n in (1, 2))
            caught |= {each for each in every if self.always(self.premises, [each])}
        tally = self.strings.by_number(map(self.strings.where, caught), self.given(rows))
        return not any(tally[:5])

    def Scoring(self, row, letters):
        said = [Claim(letter, true=letter in letters) for letter in self.word(row)]
        return self.RowHas(row, letters, 1) and self.always(self.now.possible, said)

    def Undecided(self, letters):
        sides = (Claim(letter, true=true) for letter in letters for true in (True, False))
        return all(self.now.possible & self.strings.where(side) for side in sides)

    def Coloured(self, tile, letter, colour):
        word, possible = self.word(tile.row), self.now.possible
        actual = word[tile.position], score(self.now.secret, word)[tile.position]
        coloured = self.strings.colour(word, tile.position, colour)
        return actual == (letter, colour) and possible & coloured == possible

    def NothingNew(self, known):
        played = {letter for row in self.now.rows for letter in row.word}
        news = [*places(self.now.secret), *tiles(self.now.secret)]
        news += [Claim(letter, true=False) for letter in played]
        knows = self.strings.agreeing(known)
        if self.now.level == "easy":
            knows &= self.strings.unrepeated
        by_rows = replace(self.now, given_away=()).possible
        proved = [n for n in news if n.copies < 3 and self.always(by_rows, [n])]
        return self.always(knows, proved)

    def Played(self, row, word):
        return self.word(row) == word

    def RowCount(self, row, count, number):
        return self.count(row, count) == number

    def TotalHits(self, rows, number):
        return sum(self.count(row, "hits") for row in rows) == number

    def RowHas(self, row, letters, copies):
        return all(self.word(row).count(letter) >= copies for letter in letters)

    def CountChanged(self, first, second, count, by):
        return self.count(second, count) - self.count(first, count) == by

    def PlacesDiffer(self, first, second, positions):
        old, new = self.word(first), self.word(second)
        return [at for at in PLACES if old[at] != new[at]] == list(positions)

    def Replaced(self, first, second, dropped, added):
        pairs = zip(self.word(first), self.word(second), strict=True)
        return [(a, b) for a, b in pairs if a != b] == list(zip(dropped, added, strict=True))

    def LettersTraded(self, first, second, dropped, added):
        old, new = set(tiles(self.word(first))), set(tiles(self.word(second)))
        return (old - new, new - old) == (set(dropped), set(added))

    def NotesDeny(self, tiles):
        return not any(
            all(self.now.notes[tile] == colours[tile.position] for tile in tiles if tile.row == row)
            for row in {tile.row for tile in tiles}
            for colours in readings(self.now.secret, self.word(row))
        )

    def NoteWasWrong(self, tile, letter, noted, actual):
        word = self.word(tile.row)
        true = (
            word[tile.position],
            self.now.notes[tile],
            score(self.now.secret, word)[tile.position],
        )
        copies = [t for t in self.now.notes if t.row == tile.row and word[t.position] == letter]
        return true == (letter, noted, actual) and noted != actual and self.NotesDeny(copies)

    def Spelt(self, word, statements):
        return all(each.holds(word) for each in statements)

    def Differs(self, word, row, added, dropped):
        ours, theirs = set(tiles(word)), set(tiles(self.word(row)))
        return set(added) <= ours - theirs and set(dropped) <= theirs - ours

    def Tests(self, word, row, added, dropped, sure):
        plus, minus = [*tiles(word), *dropped], [*(tiles(self.word(row)) if row else ()), *added]
        sets = map(self.strings.where, [*plus, *(each.denied() for each in minus)])
        return self.numbers(sets) == {sure + len(minus)}

    def Foregone(self, word):
        [row] = self.now.rules.rows(self.now.secret, [word])
        return self.premises & self.strings.fitting(row) == self.premises

    def Misfits(self, word, rows):
        return self.now.rules.misfits(word, self.now.rows) == list(rows)

    def AnswersLeft(self, row, number):
        return row <= len(self.now.rows) and len(self.now.after(row).left) == number

    def Agreeing(self, number):
        return sum(map(self.Agrees, self.now.answers)) == number

    def Agrees(self, word):
        return word in self.now.answers and all(each.holds(word) for each in self.stated)

    def CouldWin(self, word):
        return word in self.now.left

    def InEveryAnswer(self, statements):
        words = {*self.now.left, self.now.secret}
        return all(each.holds(word) for each in statements for word in words)

    def TellsApart(self, word, number):
        clues = {self.now.rules.clue(secret, word) for secret in self.now.left}
        return len(clues) == len(self.now.left) == number
