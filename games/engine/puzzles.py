"""Puzzles: a few played rows that exactly one string of five letters fits.

Rows are added until a person could reason their way to the secret. Then every row that the answer
does not need is dropped, which is what makes a puzzle hard, and what is left is graded. So a grade
cannot be ordered, only waited for. The gentlest and the hardest choose their rows in other ways.
"""

import random
from collections.abc import Sequence
from operator import eq
from typing import NamedTuple

from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.deduction.facts import FactKind, letter_claims, place_claims
from games.engine.deduction.knowledge import Knowledge
from games.engine.deduction.logic import MAX_ROWS, Logic
from games.engine.deduction.steps import Deduction, Difficulty, Reasoner
from games.engine.deduction.supposing import MAX_STEPS
from games.engine.rules import WORD_CODE, WORD_LENGTH, Counts, Row, has_repeated_letter

LEAST_WORDS = 150
ROWS = range(3, 8)
MOST_STEPS = 18
MOST_STEPS_PAST_EXPERT = 26
MOST_GREENS = 2
"""With more, anyone who knows the language would see the word without reasoning."""
MOST_ATTEMPTS = 500

_DRAWN = 100  # Words from which each row is picked.
_DRAWN_FOR_DENSE = 25  # From more, the rows are mostly too dense for any reasoning of ours.
_MOST_MISSES = 6  # Words in a row that teach nothing, before a secret is dropped.


class MadePuzzle(NamedTuple):
    secret: str
    rows: tuple[Row, ...]
    steps: tuple[Deduction, ...]

    @property
    def grade(self) -> Difficulty:
        return max(step.difficulty for step in self.steps)


class NoPuzzle(ValueError):
    """The words are too few, or too much alike."""


def make(
    words: Sequence[str], grade: Difficulty, chance: random.Random, *, alphabet: Alphabet = A_TO_Z
) -> MadePuzzle:
    if len(words) < LEAST_WORDS:
        raise NoPuzzle(f"puzzles need {LEAST_WORDS} answers, and there are {len(words)}.")
    for _ in range(MOST_ATTEMPTS):
        puzzle = attempt(words, grade, chance, alphabet=alphabet)
        if puzzle and puzzle.grade is grade:
            return puzzle
    raise NoPuzzle(f"{MOST_ATTEMPTS} attempts gave no such puzzle. The words may be too alike.")


def attempt(
    words: Sequence[str], hardest: Difficulty, chance: random.Random, *, alphabet: Alphabet = A_TO_Z
) -> MadePuzzle | None:
    """A few hundredths of a second, for a puzzle of some grade about half the time."""
    if len(words) < LEAST_WORDS:
        return None
    secret = chance.choice(words)
    level = min(hardest, Difficulty.MEDIUM)
    rows = _enough_rows(secret, _fair(secret, words), level, chance, alphabet)
    chance.shuffle(rows)
    return _finished(secret, rows, hardest, MOST_STEPS, alphabet)


def attempt_gentle(
    words: Sequence[str], chance: random.Random, *, alphabet: Alphabet = A_TO_Z
) -> MadePuzzle | None:
    """It has a row that is nearly the word, repeats no letter, and is read from the top down."""
    plain = [word for word in words if not has_repeated_letter(word)]
    if len(plain) <= _DRAWN:
        return None
    secret = chance.choice(plain)
    plain.remove(secret)
    if not (close := [word for word in plain if _alike(word, secret) > MOST_GREENS]):
        return None
    first = chance.choice(close)
    plain.remove(first)
    begun = WORD_CODE.rows(secret, [first])
    rows = _enough_rows(secret, plain, Difficulty.EASY, chance, alphabet, begun)
    if not (made := _finished(secret, rows, Difficulty.EASY, MOST_STEPS, alphabet)):
        return None
    read = dict.fromkeys(made.rows[number - 1] for step in made.steps for number in step.rows)
    return _finished(secret, list(read), Difficulty.EASY, MOST_STEPS, alphabet)


def attempt_dense(
    words: Sequence[str],
    chance: random.Random,
    *,
    alphabet: Alphabet = A_TO_Z,
    like: MadePuzzle | None = None,
) -> MadePuzzle | None:
    """Its rows were chosen to rule strings out, with no thought for who must read them.

    About half of those that can be reasoned out at all need supposing. One that is `like`
    another begins with all its rows but one.
    """
    secret = like.secret if like else chance.choice(words)
    fair = _fair(secret, words)
    rows = chance.sample(like.rows, len(like.rows) - 1) if like else []
    while rivals := _rivals(secret, rows, alphabet):
        if len(rows) == MAX_ROWS or len(fair) < _DRAWN:
            return None
        drawn = WORD_CODE.rows(secret, chance.sample(fair, _DRAWN_FOR_DENSE))
        rows.append(max(drawn, key=lambda row: _force(row, rivals)))
    chance.shuffle(rows)
    return _finished(secret, rows, Difficulty.EXPERT, MOST_STEPS_PAST_EXPERT, alphabet)


def _finished(
    secret: str, rows: list[Row], hardest: Difficulty, most_steps: int, alphabet: Alphabet
) -> MadePuzzle | None:
    rows = _without_spare(secret, rows, alphabet)
    steps = solve(rows, hardest, alphabet=alphabet) if len(rows) in ROWS else ()
    return MadePuzzle(secret, tuple(rows), steps) if 0 < len(steps) <= most_steps else None


def solve(
    rows: Sequence[Row], hardest: Difficulty = Difficulty.EXPERT, *, alphabet: Alphabet = A_TO_Z
) -> tuple[Deduction, ...]:
    """The steps to the word, by the easiest reasoning that will do. Empty if `hardest` will not."""
    reasoner = Reasoner(rows, Knowledge(alphabet=alphabet), hardest=Difficulty.EASY)
    while not _reason_on(reasoner, rows):
        if reasoner.hardest is hardest:
            return ()
        reasoner.hardest = Difficulty(reasoner.hardest + 1)
    placing = [step for step in reasoner.taken if any(f.kind is FactKind.AT for f in step.facts)]
    return tuple(reasoner.leading_to(placing))


def _reason_on(reasoner: Reasoner, rows: Sequence[Row]) -> bool:
    """Go as far as the reasoner can, and say whether that is to the word."""
    known = reasoner.knowledge
    reasoner.finish()
    while reasoner.hardest is Difficulty.EXPERT and not all(known.pattern):
        # Supposing what is true would lead nowhere, so only what is false of the word is tried.
        logic = Logic(rows, alphabet=known.alphabet)
        word = logic.example(logic.all_rows) or ""
        tiles = (c for row in rows for c in (*letter_claims(row.word), *place_claims(row.word)))
        doubtful = known.unsettled(dict.fromkeys(tiles))
        true = (claim if claim.holds(word) else claim.denied() for claim in doubtful)
        if not (step := reasoner.by_supposing(true, most_steps=MAX_STEPS)):
            break
        reasoner.take(step)
        reasoner.finish()
    return all(known.pattern)


def _fair(secret: str, words: Sequence[str]) -> list[str]:
    return [word for word in words if _alike(word, secret) <= MOST_GREENS]


def _rivals(secret: str, rows: Sequence[Row], alphabet: Alphabet) -> list[str]:
    """Some other strings that fit the rows, if there are any."""
    logic, played = Logic(rows, alphabet=alphabet), "".join(row.word for row in rows)
    if unplayed := [letter for letter in secret if letter not in played]:
        return [secret.replace(letter, "?") for letter in unplayed]
    others = (logic.example(logic.all_rows, claim.denied()) for claim in place_claims(secret))
    return list(filter(None, others))


def _force(row: Row, rivals: Sequence[str]) -> int:
    """High for a row that rules out the rivals, and has much of the secret."""
    ruled_out = sum(WORD_CODE.clue(rival, row.word) != row.clue for rival in rivals)
    return ruled_out + _hits(row) + greens(row)


def _enough_rows(
    secret: str,
    fair: list[str],
    level: Difficulty,
    chance: random.Random,
    alphabet: Alphabet,
    begun: Sequence[Row] = (),
) -> list[Row]:
    """Rows that each teach something, until the word is known. Empty if ten will not do."""
    rows = _twins(secret, fair, chance) if level > Difficulty.EASY else list(begun)
    known, misses = _learnt(rows, Knowledge(alphabet=alphabet), level), 0
    while not all(known.pattern):
        if len(rows) == MAX_ROWS or misses == _MOST_MISSES or len(fair) < _DRAWN:
            return []
        word = max(chance.sample(fair, _DRAWN), key=lambda word: _worth(word, secret, known))
        fair.remove(word)
        longer = [*rows, *WORD_CODE.rows(secret, [word])]
        more = _learnt(longer, known, level)
        if len(more.certain) > len(known.certain):
            rows, known, misses = longer, more, 0
        else:
            misses += 1
    return rows


def _twins(secret: str, words: list[str], chance: random.Random) -> list[Row]:
    """Takes out two words that say little alone and much side by side: the heart of the game."""
    for word in chance.sample(words, min(len(words), _MOST_MISSES)):
        near = (other for other in words if _alike(word, other) >= WORD_LENGTH - 2)
        first, *others = WORD_CODE.rows(secret, [word, *near])
        if not 2 <= _hits(first) <= 3:
            continue
        telling = [row for row in others if _hits(row) and _is_all_explained(first, row)]
        if telling:
            twins = [first, chance.choice(telling)]
            for row in twins:
                words.remove(row.word)
            return twins
    return []


def _is_all_explained(first: Row, second: Row) -> bool:
    """Whether every letter that changed was a hit on one side, and a miss on the other."""
    changed = WORD_LENGTH - _alike(first.word, second.word)
    return 0 < changed == abs(_hits(first) - _hits(second))


def _hits(row: Row) -> int:
    assert isinstance(row.clue, Counts)
    return row.clue.green + row.clue.yellow


def greens(row: Row) -> int:
    assert isinstance(row.clue, Counts)
    return row.clue.green


def _learnt(rows: Sequence[Row], known: Knowledge, level: Difficulty) -> Knowledge:
    reasoner = Reasoner(rows, known.copy(), hardest=level)
    reasoner.finish()
    return reasoner.knowledge


def _alike(word: str, other: str) -> int:
    return sum(map(eq, word, other))


def _worth(word: str, secret: str, known: Knowledge) -> int:
    """High for a word that has much of what is still sought, and little else in doubt."""
    doubtful = known.unsettled(letter_claims(word))
    hits = sum(claim.holds(secret) for claim in doubtful)
    placed = sum(claim.holds(secret) for claim in known.unsettled(place_claims(word)))
    misses = len(doubtful) - hits
    is_readable = bool(doubtful or placed) and not (hits and misses)
    return 4 * is_readable + 2 * hits + 2 * placed + (-misses if hits else misses // 2)


def _without_spare(secret: str, rows: list[Row], alphabet: Alphabet) -> list[Row]:
    logic = Logic(rows, alphabet=alphabet)
    kept = logic.all_rows
    for number in range(len(rows)):
        fewer = kept ^ 1 << number
        if all(logic.proves_claim(fewer, claim) for claim in place_claims(secret)):
            kept = fewer
    return [row for number, row in enumerate(rows) if kept >> number & 1]
