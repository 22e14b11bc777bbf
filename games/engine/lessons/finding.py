"""Finding each lesson's words. A recipe yields the lessons that it can make for one secret."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from games.engine.deduction.facts import Cell, Fact, FactKind
from games.engine.lessons.pool import OPENINGS, Padding, Pair, Pool
from games.engine.lessons.steps import PLAIN, Choosing, Idea, Lesson, Marking, Step
from games.engine.rules import GREEN, GREY, WORD_CODE, WORD_LENGTH, YELLOW, score
from games.engine.topics import Topic

MOST_WORDS = 6000
MOST_WORK = 100_000
"""Secrets tried, times the words for each. It bounds the search where there is no lesson."""
MOST_DECOYS = 1500
_EVERY_PLACE = range(WORD_LENGTH)
_SUBTLEST_FIRST = [FactKind.TWICE, FactKind.ONCE, FactKind.AT, FactKind.ELSEWHERE, FactKind.ABSENT]


def find(topic: Topic, everyday: Sequence[str], others: Sequence[str] = ()) -> Lesson | None:
    """The same words always give the same lesson. `others` are used only if they are needed."""
    shuffle = random.Random(topic.value).sample
    usual = shuffle(sorted(everyday), min(len(everyday), MOST_WORDS))
    if lesson := _search(topic, Pool(usual)):
        return lesson
    rarer = sorted(set(others) - set(everyday))
    rarer = shuffle(rarer, min(len(rarer), MOST_WORDS - len(usual)))
    return _search(topic, Pool(usual + rarer)) if rarer else None


def _search(topic: Topic, pool: Pool) -> Lesson | None:
    secrets = pool.doubled if topic is Topic.REPEATS else pool.plain
    tried = secrets[: MOST_WORK // max(len(pool.words), 1)]
    return next((lesson for secret in tried for lesson in _RECIPES[topic](secret, pool)), None)


def _no_hits(secret: str, pool: Pool) -> Iterator[Lesson]:
    one_hit = [word for word in pool.plain if len(set(word) & set(secret)) == 1]
    for miss, word in product(pool.misses(secret)[:OPENINGS], one_hit):
        if len(set(miss) & set(word)) in (2, 3):
            certain = {Cell(2, at): GREY if word[at] in miss else PLAIN for at in _EVERY_PLACE}
            steps = [
                _marking(Idea.ALL_OUT, secret, [miss], _EVERY_PLACE),
                Marking(Idea.ONLY_THE_CERTAIN, 2, certain),
            ]
            yield from _ending_in_the_word(_lesson(secret, [miss, word], steps), pool)


def _one_letter(secret: str, pool: Pool) -> Iterator[Lesson]:
    """One change moves a green, and another a yellow. Three rows do, if the pairs share one."""
    telling = [pair for pair in pool.pairs if _is_telling(pair, secret)]
    greens = [pair for pair in telling if secret[pair.position] in pair.letters]
    yellows = [pair for pair in telling if secret[pair.position] not in pair.letters]
    both = [(g, y) for g, y in product(greens[:40], yellows) if g.letters.isdisjoint(y.letters)]
    chained = [(g, y) for g, y in both if g.second == y.first and g.position != y.position]
    apart = ((g, y) for g, y in both if len({g.first, g.second, y.first, y.second}) == 4)
    for green, yellow in chained[:1] or islice(apart, 1):
        words = list(dict.fromkeys([green.first, green.second, yellow.first, yellow.second]))
        steps = [_change(secret, green, row=2), _change(secret, yellow, row=len(words))]
        yield from _ending_in_the_word(_lesson(secret, words, steps), pool)


def _is_telling(pair: Pair, secret: str) -> bool:
    """Just one of the two letters is in. Neither row wins, and neither is without a hit."""
    letters, words = set(secret), (pair.first, pair.second)
    if len(pair.letters & letters) != 1:
        return False
    return secret not in words and not any(map(letters.isdisjoint, words))


def _change(secret: str, pair: Pair, *, row: int) -> Marking:
    rows = {row - 1: pair.first, row: pair.second}
    notes = {Cell(n, pair.position): score(secret, word)[pair.position] for n, word in rows.items()}
    return Marking(Idea.ONE_CHANGED, row, notes)


def _counting(secret: str, pool: Pool) -> Iterator[Lesson]:
    """Two letters are proved in. Then they are all the hits of a row with new letters too."""
    two_hits = [word for word in pool.plain if len(set(word) & set(secret)) == 2]
    alike = [word for word in two_hits if len(set(score(secret, word)) - {GREY}) == 1]
    for padding in pool.paddings(secret):
        proofs = [word for word in alike if len(padding.live(word)) == 2]
        wider = [word for word in alike if len(padding.live(word)) >= 4]
        for proof, word in product(proofs, wider):
            if set(proof) & set(secret) == set(word) & set(secret):
                words = [*padding.words, proof, word]
                steps = [
                    _marking(Idea.ONLY_ONES_LEFT, secret, words[:-1], padding.live(proof)),
                    _marking(Idea.ACCOUNTED_FOR, secret, words, padding.live(word)),
                ]
                yield from _ending_in_the_word(_lesson(secret, words, steps, padding), pool)


def _filler(secret: str, pool: Pool) -> Iterator[Lesson]:
    for padding in pool.paddings(secret):
        tests = _lone_letters(pool.plain, padding)
        greens = [word for word in tests if GREEN in score(secret, word)]
        yellows = [word for word in tests if YELLOW in score(secret, word)]
        both = ((g, y) for g, y in product(greens, yellows) if tests[g] != tests[y])
        for first, second in islice(both, 1):
            wider = [word for word in pool.plain if len(padding.live(word)) in (2, 3)]
            # With the letter in all three words, spotting it is not enough.
            vague = tuple([word for word in wider if tests[first] in word][:2])
            words = [*padding.words, first, second]
            steps: list[Step] = [
                Choosing(Idea.WORD_THAT_PADS, len(padding.words), first, vague, tests[first]),
                _marking(Idea.ONLY_ONES_LEFT, secret, words[:-1], padding.live(first)),
                _marking(Idea.ONLY_ONES_LEFT, secret, words, padding.live(second)),
            ]
            if len(vague) == 2:
                yield _lesson(secret, words, steps, padding)


def _placing(secret: str, pool: Pool) -> Iterator[Lesson]:
    """A letter is proved yellow. Moved, it is the only hit of its row, and green."""
    one_hit = [word for word in pool.plain if len(set(word) & set(secret)) == 1]
    for padding in pool.paddings(secret):
        for first, letter in _lone_letters(one_hit, padding).items():
            tried, right = first.index(letter), secret.index(letter)
            moved = [word for word in one_hit if word[right] == letter]
            unmoved = (word for word in pool.plain if word[tried] == letter and word != first)
            without = (w for w in pool.plain if letter not in w and w not in padding.words)
            others = (*islice(unmoved, 1), *islice(without, 1))
            if tried == right or not moved or len(others) < 2:
                continue
            second = min(moved, key=lambda word: abs(len(padding.live(word)) - 2))
            words = [*padding.words, first, second]
            steps: list[Step] = [
                _marking(Idea.ONLY_ONES_LEFT, secret, words[:-1], [tried]),
                Choosing(Idea.WORD_THAT_MOVES, len(words) - 1, second, others, letter),
                _marking(Idea.ACCOUNTED_FOR, secret, words, padding.live(second)),
            ]
            yield _lesson(secret, words, steps, padding)


def _repeats(secret: str, pool: Pool) -> Iterator[Lesson]:
    """Two rows each test a doubled letter. The secret has one of the first, two of the second."""
    for padding in pool.paddings(secret):
        by_colours = {
            "".join(score(secret, word)[at] for at in padding.live(word)): word
            for word in reversed(_lone_letters(pool.doubled, padding))
        }
        once = by_colours.get(YELLOW + GREY)
        twice = by_colours.get(GREEN * 2) or by_colours.get(YELLOW * 2)
        if once and twice:
            words = [*padding.words, once, twice]
            steps = [
                _marking(Idea.SCORED_ONCE, secret, words[:-1], padding.live(once)),
                _marking(Idea.SCORED_TWICE, secret, words, padding.live(twice)),
            ]
            yield from _ending_in_the_word(_lesson(secret, words, steps, padding), pool)


_RECIPES: dict[Topic, Callable[[str, Pool], Iterator[Lesson]]] = {
    Topic.NO_HITS: _no_hits,
    Topic.ONE_LETTER: _one_letter,
    Topic.COUNTING: _counting,
    Topic.FILLER: _filler,
    Topic.PLACING: _placing,
    Topic.REPEATS: _repeats,
}


def _lone_letters(words: Iterable[str], padding: Padding) -> dict[str, str]:
    """The words that are dark but for one letter, each with that letter."""
    live = ((word, set(word) - padding.dark) for word in words)
    return {word: letters.pop() for word, letters in live if len(letters) == 1}


def _marking(idea: Idea, secret: str, words: Sequence[str], places: Iterable[int]) -> Marking:
    """Those tiles of the last word, in their true colours."""
    colours = score(secret, words[-1])
    return Marking(idea, len(words), {Cell(len(words), at): colours[at] for at in places})


def _lesson(
    secret: str, words: Sequence[str], steps: Sequence[Step], padding: Padding | None = None
) -> Lesson:
    rows = tuple(WORD_CODE.rows(secret, words))
    return Lesson(secret, rows, tuple(steps), len(padding.words) if padding else 0)


def _ending_in_the_word(lesson: Lesson, pool: Pool) -> Iterator[Lesson]:
    """Add a last step: the secret, beside two near misses that go against different notes."""
    last = Choosing(Idea.WORD_THAT_FITS, len(lesson.rows), lesson.secret, ())
    draft = replace(lesson, steps=(*lesson.steps, last))
    facts = draft.facts(draft.given(len(draft.steps)))
    played = {row.word for row in lesson.rows}
    decoys: dict[tuple[Fact, ...], str] = {}
    for word in pool.words[:MOST_DECOYS]:
        if word not in played and (broken := tuple(f for f in facts if not f.holds(word))):
            decoys.setdefault(broken, word)
    nearest = sorted(decoys, key=lambda some: (len(some), _SUBTLEST_FIRST.index(some[0].kind)))
    if len(nearest) >= 2:
        last = replace(last, others=(decoys[nearest[0]], decoys[nearest[1]]))
        yield replace(lesson, steps=(*lesson.steps, last))
