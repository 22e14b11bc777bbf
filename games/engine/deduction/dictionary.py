"""What a choice of rows proves about the answers in a dictionary."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.engine.deduction.facts import Claim, Fact, letter_claims, place_claims
from games.engine.deduction.logic import RowSet
from games.engine.deduction.search import colour_claims
from games.engine.rules import WORD_LENGTH, Counts, Row


class Answers:
    def __init__(self, answers: Sequence[str], rows: Sequence[Row]) -> None:
        letters = np.frombuffer("".join(answers).encode("utf-32-le"), np.uint32)
        self._columns = letters.reshape(-1, WORD_LENGTH).T.copy()
        self._rows_fitted = np.zeros(len(answers), np.int64)
        for n, row in enumerate(rows):
            self._rows_fitted[self._fit(row)] |= 1 << n
        self._exceptions: dict[Fact, list[RowSet]] = {}

    def proves(self, rows: RowSet, fact: Fact) -> bool:
        """Whether `fact` holds for every answer that fits `rows`."""
        if fact not in self._exceptions:
            claims = fact.claims()
            fitted = self._rows_fitted[self._tally(claims) < len(claims)]
            self._exceptions[fact] = np.flatnonzero(np.bincount(fitted))[::-1].tolist()
        return not any(fitted & rows == rows for fitted in self._exceptions[fact])

    def repeat(self, letter: str) -> bool:
        """Whether any answer has `letter` twice."""
        return bool(self._tally([Claim(letter, copies=2)]).any())

    def _fit(self, row: Row) -> NDArray[np.bool_]:
        if isinstance(row.clue, Counts):
            greens = self._tally(place_claims(row.word)) == row.clue.green
            hits = self._tally(letter_claims(row.word)) == row.clue.green + row.clue.yellow
            return np.asarray(greens & hits)
        claims = colour_claims(row.word, row.clue) or []
        return np.asarray(self._tally(claims) == len(claims))

    def _tally(self, claims: Sequence[Claim]) -> NDArray[np.uint8]:
        """How many of `claims` hold for each answer."""
        tally = np.zeros(self._columns.shape[1], np.uint8)
        for letter, position, copies, true in claims:
            if position is None:
                found = (self._columns == ord(letter)).sum(axis=0, dtype=np.uint8) >= copies
            else:
                found = self._columns[position] == ord(letter)
            tally += found == true
        return tally
