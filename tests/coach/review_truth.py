"""Checking the claims that only a review makes, as `tests.truth` checks the others."""

from collections import Counter
from dataclasses import dataclass, field

from tests.truth import Position, Reader

WORST_FIRST = ["mistake", "wasted", "loose", "good", "best"]


@dataclass(frozen=True)
class ReviewedPosition(Position):
    marks: dict = field(default_factory=dict)
    """By row, as the review shows them."""

    def reader(self):
        return ReviewReader(self)


class ReviewReader(Reader):
    def groups(self, word, left):
        groups = {}
        for secret in left:
            groups.setdefault(self.now.rules.rows(secret, [word])[0], []).append(secret)
        return groups

    def UsuallyLeaves(self, word, number):
        sizes = [len(group) for group in self.groups(word, self.now.left).values()]
        mean = sum(size * size for size in sizes) / sum(sizes)
        return abs(mean - number) <= (0.0501 if mean < 10 else 0.5)

    def Frequency(self, word, letters, is_common):
        left = self.now.left
        having = Counter(letter for answer in left for letter in set(answer))
        shares = [having[letter] / len(left) for letter in letters]
        is_so = min(shares) >= 1 / 5 if is_common else max(shares) <= 1 / 10
        return is_so and set(letters) <= set(word)

    def ChangesOneLetter(self, word, row):
        return sum(a != b for a, b in zip(word, self.word(row), strict=True)) == 1

    def NoLetterPlayed(self, word):
        return len(set(word) - set("".join(row.word for row in self.now.rows))) == 5

    def NoAnswer(self, word):
        return word not in self.now.answers

    def SureToWin(self, word, is_sure):
        now = self.now
        turns = now.rules.max_guesses - len(now.rows)
        return self.wins(word, now.left, now.rows, turns) == is_sure

    def wins(self, word, left, rows, turns):
        """Against every answer left, with the best play after `word`, by trying every guess."""
        rules, is_hard = self.now.rules, self.now.level == "hard"

        def can_finish(group, seen):
            allowed = (g for g in self.now.guesses if not (is_hard and rules.misfits(g, seen)))
            return len(group) < turns or (
                turns > 2 and any(self.wins(guess, group, seen, turns - 1) for guess in allowed)
            )

        groups = self.groups(word, set(left) - {word})
        allowed = not (is_hard and rules.misfits(word, rows))
        return allowed and all(can_finish(group, [*rows, row]) for row, group in groups.items())

    def FoundIn(self, row):
        won = (n for n, each in enumerate(self.now.rows, 1) if each.word == self.now.secret)
        return next(won, None) == row

    def MarkedAs(self, rows, marks):
        return all(self.now.marks[row] in marks for row in rows)

    def LowestMark(self, row):
        return self.now.marks[row] == min(self.now.marks.values(), key=WORST_FIRST.index)

    def Secret(self, word):
        return word == self.now.secret
