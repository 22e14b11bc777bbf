"""The recipes of the lessons for harder puzzles. No word in them repeats a letter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, permutations, product

from games.engine.alphabets import A_TO_Z
from games.engine.deduction import reasons
from games.engine.deduction.facts import Cell, Claim, Fact, FactKind
from games.engine.deduction.knowledge import Among, Statement
from games.engine.deduction.logic import Logic
from games.engine.deduction.steps import Deduction
from games.engine.lessons.parts import Recipe, ending_in_the_word, lesson_of
from games.engine.lessons.pool import OPENINGS, Padding, Pool
from games.engine.lessons.steps import PLAIN, Idea, Lesson, Marking
from games.engine.rules import GREEN, GREY, YELLOW, score
from games.engine.topics import Topic

_MOST_TRIED = 40  # Words for one row, with each choice of the rows before it.


def _comparing(secret: str, pool: Pool) -> Iterator[Lesson]:
    """Two letters are swapped for two that score. Then one more is swapped, to no effect."""
    for second in islice(_scoring(secret, pool.plain, 3), _MOST_TRIED):
        for shared in map(frozenset, combinations(second, 3)):
            if len(shared.intersection(secret)) != 1:
                continue
            alike = [word for word in pool.by_three_letters[shared] if word != secret]
            firsts = [w for w in alike if _hits(secret, w) == 1 and len({*w} & {*second}) == 3]
            for first, third in product(firsts[:OPENINGS], alike):
                if len({*third} - {*second}) != 1 or {*third} & {*first} != shared:
                    continue
                if _hits(secret, third) == 3 and _is_one_colour(secret, third):
                    words = [first, second, third]
                    steps = [_swap(secret, words[:2]), _swap(secret, words)]
                    yield from ending_in_the_word(lesson_of(secret, words, steps), pool)


def _swap(secret: str, words: Sequence[str]) -> Marking:
    """The last two words. From the third row on, the dropped letters have been noted before."""
    (old, new), row = words[-2:], len(words)
    dropped, added = _apart(old, new), _apart(new, old)
    change = _hits(secret, new) - _hits(secret, old)
    reason = reasons.LettersSwapped(row - 1, row, dropped, added, change)
    notes = _notes(secret, words, row, added)
    if row > 2:
        why = _step(_in_or_out(secret, added), reason, _in_or_out(secret, dropped))
        return Marking(Idea.SWAPPED, row, notes, why)
    why = _step(_in_or_out(secret, dropped + added), reason)
    return Marking(Idea.SWAPPED, row, _notes(secret, words, 1, dropped) | notes, why)


def _either_or(secret: str, pool: Pool) -> Iterator[Lesson]:
    """One of two letters is in. They are all that one row scores, and half of what another does."""
    for padding in _single_paddings(secret, pool):
        for opening, pair in islice(_open_pairs(secret, padding, pool).items(), _MOST_TRIED):
            both = [word for word in pool.plain if {*pair} <= {*word} and word != opening]
            rests = {word: _apart(word, {*pair, *padding.dark}) for word in both}
            spent = (word for word in both if _hits(secret, word) == 1 and rests[word])
            for third, fourth in product(spent, _scoring(secret, both, 2)):
                if len(new := _apart(rests[fourth], third)) == 1:
                    words = [*padding.words, opening, third, fourth]
                    if _leaves_open(lesson := _one_of_two(secret, words, pair, new)):
                        yield from ending_in_the_word(lesson, pool)


def _one_of_two(secret: str, words: Sequence[str], pair: str, new: str) -> Lesson:
    choice = Among(tuple(map(Claim, sorted(pair))), 1)

    def step(row: int, asked: str, reason: reasons.Reason) -> Marking:
        others = _in_or_out(secret, _apart(words[row - 1], pair + asked))
        given: list[Statement] = [choice, *others]
        notes = _notes(secret, words, row, asked + pair, plain=pair)
        return Marking(Idea.ONE_OF_TWO, row, notes, _step(_in_or_out(secret, asked), reason, given))

    steps = [
        step(3, _apart(words[2], pair + words[0]), reasons.HitsAccountedFor(3)),
        step(4, new, reasons.OthersRuledOut(4)),
    ]
    return replace(lesson_of(secret, words, steps), padding=1, unnoted=(choice,))


def _adding_up(secret: str, pool: Pool) -> Iterator[Lesson]:
    """Two rows hold the whole secret. That halves a third row, and settles a fourth."""
    threes, twos = ([w for w in pool.plain if _hits(secret, w) == n] for n in (3, 2))
    apart = (two for two in product(threes[:_MOST_TRIED], twos) if {*two[0]}.isdisjoint(two[1]))
    for first, second in islice(apart, OPENINGS):
        held = first + second
        halved = (w for w in pool.plain if _hits(secret, w) == 1 and len(_apart(w, held)) == 2)
        settled = [w for w in _scoring(secret, twos, 2) if len(_apart(w, held)) == 3]
        for third, fourth in product(islice(halved, _MOST_TRIED), settled):
            # A letter of the fourth row in the third would settle that too, unasked.
            if _hits(secret, _apart(third, fourth)) == 1 and len({*third} & {*fourth}) < 2:
                words = [first, second, third, fourth]
                steps = [_all_five(secret, words[:3]), _all_five(secret, words)]
                others = _in_or_out(secret, sorted({*"".join(pool.words)} - {*held}))
                lesson = replace(lesson_of(secret, words, steps), unnoted=others)
                if _leaves_open(lesson):
                    yield from ending_in_the_word(lesson, pool)


def _all_five(secret: str, words: Sequence[str]) -> Marking:
    row, word, held = len(words), words[-1], words[0] + words[1]
    why = _step(_in_or_out(secret, _apart(word, held)), reasons.FiveBetweenThem((1, 2), 5, ""))
    if row == 3:
        return Marking(Idea.ALL_FIVE, row, _notes(secret, words, row, word, plain=held), why)
    return Marking(Idea.ALL_FIVE, row, _notes(secret, words, row, _apart(word, words[2])), why)


def _supposing(secret: str, pool: Pool) -> Iterator[Lesson]:
    """Two rows each score one letter or another. A last row cannot score both of the others."""
    one_hit = [word for word in pool.plain if _hits(secret, word) == 1]
    for padding in _single_paddings(secret, pool):
        pairs = dict(islice(_open_pairs(secret, padding, pool).items(), _MOST_TRIED))
        for first, second in permutations(pairs, 2):
            others = _apart(pairs[first] + pairs[second], secret)
            letter = _apart(pairs[first], others)
            # With a green in each, the two others might need the same place.
            is_yellow = YELLOW in score(secret, first)
            if letter not in second or len({*others}) < 2 or not is_yellow:
                continue
            for last in (word for word in one_hit if {*others} <= {*word} and letter not in word):
                words = [*padding.words, first, second, last]
                yield from ending_in_the_word(_refutation(secret, words, letter, others), pool)


def _refutation(secret: str, words: Sequence[str], letter: str, others: str) -> Lesson:
    chain = []
    supposed: dict[Cell, str] = {}
    true: dict[Cell, str] = {}
    for row, other in enumerate(others, 2):
        word = words[row - 1]
        colour = GREEN if GREEN in score(secret, word) else YELLOW
        chain.append(reasons.Consequence(row, (Fact(FactKind.PRESENT, other),), makes_five=False))
        supposed |= {Cell(row, word.index(letter)): GREY, Cell(row, word.index(other)): colour}
        true |= _notes(secret, words, row, letter + other)
    reason = reasons.Supposing(Fact(FactKind.ABSENT, letter), tuple(chain), broken=4)
    dark = [each for each in words[0] if each in words[1] + words[2]]
    why = _step(_in_or_out(secret, letter), reason, _in_or_out(secret, dark))
    steps = [Marking(Idea.SUPPOSED, 3, supposed, why), Marking(Idea.REFUTED, 4, true, why)]
    return replace(lesson_of(secret, words, steps), padding=1)


def _leaves_open(lesson: Lesson) -> bool:
    """Whether each letter that is to stay plain may be in or out, however sharp the player is."""
    # A lesson knows no alphabet, and to logic any will do. Four rows have at most twenty letters.
    played = sorted({letter for row in lesson.rows for letter in row.word})
    latin = str.maketrans(dict(zip(played, A_TO_Z.letters, strict=False)))
    rows = [row._replace(word=row.word.translate(latin)) for row in lesson.rows]
    for step in (each for each in lesson.steps if isinstance(each, Marking)):
        logic = Logic(rows[: step.rows])
        cells = (cell for cell, note in step.notes.items() if note == PLAIN)
        plain = [Claim(rows[row - 1].word[at]) for row, at in cells]
        if not all(logic.example(logic.all_rows, side) for c in plain for side in (c, c.denied())):
            return False
    return True


def _single_paddings(secret: str, pool: Pool) -> Iterator[Padding]:
    """A second row of grey would make five rows, which a small phone has no room for."""
    return (padding for padding in pool.paddings(secret) if len(padding.words) == 1)


def _open_pairs(secret: str, padding: Padding, pool: Pool) -> dict[str, str]:
    """The words that are dark but for two letters, just one of which is in, each with the two."""
    pairs = {word: _apart(word, padding.dark) for word in pool.plain}
    return {word: two for word, two in pairs.items() if len(two) == 2 and _hits(secret, two) == 1}


def _hits(secret: str, word: str) -> int:
    return len({*word}.intersection(secret))


def _is_one_colour(secret: str, word: str) -> bool:
    """Then a letter that is known to be in has a known colour."""
    return len({*score(secret, word)} - {GREY}) == 1


def _scoring(secret: str, words: Iterable[str], hits: int) -> Iterator[str]:
    return (word for word in words if _hits(secret, word) == hits and _is_one_colour(secret, word))


def _apart(word: str, letters: Iterable[str]) -> str:
    return "".join(letter for letter in word if letter not in letters)


def _in_or_out(secret: str, letters: Iterable[str]) -> tuple[Fact, ...]:
    return tuple(Fact(FactKind.PRESENT if c in secret else FactKind.ABSENT, c) for c in letters)


def _step(
    facts: tuple[Fact, ...], reason: reasons.Reason, given: Iterable[Statement] = ()
) -> Deduction:
    return Deduction(facts, None, reason, tuple(given), notable=facts)


def _notes(
    secret: str, words: Sequence[str], row: int, letters: str, *, plain: str = ""
) -> dict[Cell, str]:
    """The row's tiles of those letters, in their true colours unless they are to stay plain."""
    tiles = enumerate(zip(words[row - 1], score(secret, words[row - 1]), strict=True))
    return {Cell(row, at): PLAIN if c in plain else true for at, (c, true) in tiles if c in letters}


RECIPES: dict[Topic, Recipe] = {
    Topic.COMPARING: _comparing,
    Topic.EITHER_OR: _either_or,
    Topic.ADDING_UP: _adding_up,
    Topic.SUPPOSING: _supposing,
}
