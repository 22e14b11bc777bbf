"""What a choice of rows proves about every string of five letters."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from games.engine.deduction.facts import Claim, Fact
from games.engine.deduction.search import Search
from games.engine.rules import RULES, WORD_LENGTH, Counts, Row, count, score

MAX_ROWS = max(rules.max_guesses for rules in RULES.values())

RowSet = int
"""Some of a game's rows: bit 0 stands for row 1."""


def row_numbers(rows: RowSet) -> tuple[int, ...]:
    return tuple(n + 1 for n in range(rows.bit_length()) if rows >> n & 1)


def row_sets(rows: int, size: int) -> Iterator[RowSet]:
    """Every choice of `size` among the first `rows` rows, the earliest first."""
    return map(sum, combinations([1 << n for n in range(rows)], size))


class Logic:
    """Exact answers about one game. It remembers its examples, so make one for each request."""

    def __init__(self, rows: Sequence[Row]) -> None:
        if len(rows) > MAX_ROWS:
            raise ValueError(f"A game has at most {MAX_ROWS} rows, not {len(rows)}.")
        for number, row in enumerate(rows, 1):
            if not re.fullmatch(f"[a-z]{{{WORD_LENGTH}}}", row.word):
                raise ValueError(f"Row {number} is not {WORD_LENGTH} letters from a to z.")
        self.rows = rows
        self.all_rows: RowSet = (1 << len(rows)) - 1
        self._search = Search(rows)
        self._demands = [self._search.demand_of_row(row) for row in rows]
        # Each example has a bit for every RowSet that it fits.
        self._examples: list[tuple[str, int]] = []
        # For each claim: how many examples it has met, and the RowSets that those rule out.
        self._refuted: dict[Claim, tuple[int, int]] = {}
        self._proofs: dict[Claim, list[RowSet]] = {}

    def example(self, rows: RowSet, *claims: Claim) -> str | None:
        """Five letters that fit `rows` and `claims`, if there are any."""
        demands = [self._demands[number - 1] for number in row_numbers(rows)]
        return self._search.example([*demands, self._search.demand_of_claims(claims)])

    def proves(self, rows: RowSet, fact: Fact) -> bool:
        return all(self.proves_claim(rows, claim) for claim in fact.claims())

    def proves_claim(self, rows: RowSet, claim: Claim) -> bool:
        if claim.letter not in self._search.alphabet:
            claim = claim._replace(letter=self._search.alphabet[0])
        if self._refuted_sets(claim) >> rows & 1:
            return False
        proofs = self._proofs.setdefault(claim, [])
        if any(proof & rows == proof for proof in proofs):
            return True
        if word := self.example(rows, claim.denied()):
            self._examples.append((word, self._sets_fitting(word)))
            return False
        proofs.append(rows)
        return True

    def _refuted_sets(self, claim: Claim) -> int:
        met, refuted = self._refuted.get(claim, (0, 0))
        if met < len(self._examples):
            for word, fitting in self._examples[met:]:
                if not claim.holds(word):
                    refuted |= fitting
            self._refuted[claim] = len(self._examples), refuted
        return refuted

    def _sets_fitting(self, word: str) -> int:
        sets = 1
        for n, (guess, clue) in enumerate(self.rows):
            colours = score(word, guess)
            if clue == (count(colours) if isinstance(clue, Counts) else colours):
                sets |= sets << (1 << n)
        return sets


def contradiction(rows: Sequence[Row]) -> tuple[int, ...] | None:
    """The numbers of the fewest rows that no five letters fit together; None if all rows agree."""
    logic = Logic(rows)
    if logic.example(logic.all_rows):
        return None
    choices = (chosen for n in range(len(rows)) for chosen in row_sets(len(rows), n + 1))
    return next(row_numbers(chosen) for chosen in choices if not logic.example(chosen))
