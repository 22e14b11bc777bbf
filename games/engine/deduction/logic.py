"""What a choice of rows proves about every string of five letters."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, repeat

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction.facts import Claim, Fact
from games.engine.deduction.search import ExampleFinder
from games.engine.notation import MOST_ROWS
from games.engine.rules import RULES, WORD_LENGTH, Counts, Row, count, score

MAX_ROWS = max(rules.max_guesses for rules in RULES.values())

RowSet = int
"""Some of a game's rows: bit 0 stands for row 1."""


@cache
def row_numbers(rows: RowSet) -> tuple[int, ...]:
    return tuple(n + 1 for n in range(rows.bit_length()) if rows >> n & 1)


def row_sets(rows: int, size: int) -> Iterator[RowSet]:
    """Every choice of `size` among the first `rows` rows, the earliest first."""
    return map(sum, combinations([1 << n for n in range(rows)], size))


class Logic:
    """Exact answers about one game. It remembers its examples, so make one for each request."""

    def __init__(
        self,
        rows: Sequence[Row],
        most_rows: int = MAX_ROWS,
        *,
        alphabet: Alphabet = A_TO_Z,
        no_repeats: bool = False,
    ) -> None:
        if len(rows) > most_rows:
            raise ValueError(f"A game has at most {most_rows} rows, not {len(rows)}.")
        for number, row in enumerate(rows, 1):
            if not alphabet.is_word(row.word):
                raise ValueError(f"Row {number} is not {WORD_LENGTH} letters of the alphabet.")
        self.rows, self.alphabet = rows, alphabet
        self.all_rows: RowSet = (1 << len(rows)) - 1
        self._search = ExampleFinder(rows, alphabet, no_repeats=no_repeats)
        self._demands = [self._search.demand_of_row(row) for row in rows]
        # Examples found so far are numbered, and a set of them is the bits of an integer.
        self._examples = 0
        self._fitting_row = [0] * len(rows)
        self._satisfying: defaultdict[Claim, int] = defaultdict(int)
        self._proofs: dict[Claim, list[RowSet]] = {}

    def example(self, rows: RowSet, *claims: Claim) -> str | None:
        """Five letters that fit `rows` and `claims`, if there are any."""
        demands = [self._demands[number - 1] for number in row_numbers(rows)]
        return self._search.example([*demands, self._search.demand_of_claims(claims)])

    def proves(self, rows: RowSet, fact: Fact) -> bool:
        return all(map(self.proves_claim, repeat(rows), fact.claims()))

    def proves_claim(self, rows: RowSet, claim: Claim) -> bool:
        if claim.letter not in self._search.letters:
            claim = claim._replace(letter=self._search.letters[0])
        if self._refuted(rows, claim):
            return False
        proofs = self._proofs.setdefault(claim, [])
        if any(proof & rows == proof for proof in proofs):
            return True
        if word := self.example(rows, claim.denied()):
            self._remember(word)
            return False
        proofs.append(rows)
        return True

    def _refuted(self, rows: RowSet, claim: Claim) -> bool:
        if claim.true:
            against = self._examples ^ self._satisfying[claim]
        else:
            against = self._satisfying[claim.denied()]
        for number in row_numbers(rows):
            against &= self._fitting_row[number - 1]
        return bool(against)

    def _remember(self, word: str) -> None:
        bit = self._examples + 1
        self._examples |= bit
        for position, letter in enumerate(word):
            self._satisfying[Claim(letter, position)] |= bit
            self._satisfying[Claim(letter, None, word.count(letter, position))] |= bit
        for n, (guess, clue) in enumerate(self.rows):
            colours = score(word, guess)
            if clue == (count(colours) if isinstance(clue, Counts) else colours):
                self._fitting_row[n] |= bit


def contradiction(rows: Sequence[Row], *, alphabet: Alphabet = A_TO_Z) -> tuple[int, ...] | None:
    """The numbers of the fewest rows that no five letters fit together; None if all rows agree.

    Typed rows may outnumber a game's, and have too many choices to try. Then none of the rows
    named can be spared, though fewer others might do.
    """
    logic = Logic(rows, MOST_ROWS, alphabet=alphabet)
    if logic.example(logic.all_rows):
        return None
    if len(rows) > MAX_ROWS:
        needed = logic.all_rows
        for n in reversed(range(len(rows))):
            if not logic.example(without := needed ^ 1 << n):
                needed = without
        return row_numbers(needed)
    choices = (chosen for n in range(len(rows)) for chosen in row_sets(len(rows), n + 1))
    return next(row_numbers(chosen) for chosen in choices if not logic.example(chosen))
