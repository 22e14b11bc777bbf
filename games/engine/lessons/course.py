"""The recipes of the newcomer's six lessons. Each yields those that it can make for a secret."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from games.engine.deduction.facts import Cell
from games.engine.lessons.parts import Recipe, ending_in_the_word, lesson_of, marking
from games.engine.lessons.pool import OPENINGS, Padding, Pair, Pool
from games.engine.lessons.steps import PLAIN, Choosing, Idea, Lesson, Marking, Step
from games.engine.rules import GREEN, GREY, WORD_LENGTH, YELLOW, score
from games.engine.topics import Topic

_EVERY_PLACE = range(WORD_LENGTH)


def _no_hits(secret: str, pool: Pool) -> Iterator[Lesson]:
    one_hit = [word for word in pool.plain if len(set(word) & set(secret)) == 1]
    for miss, word in product(pool.misses(secret)[:OPENINGS], one_hit):
        if len(set(miss) & set(word)) in (2, 3):
            certain = {Cell(2, at): GREY if word[at] in miss else PLAIN for at in _EVERY_PLACE}
            steps = [
                marking(Idea.ALL_OUT, secret, [miss], _EVERY_PLACE),
                Marking(Idea.ONLY_THE_CERTAIN, 2, certain),
            ]
            yield from ending_in_the_word(lesson_of(secret, [miss, word], steps), pool)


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
        yield from ending_in_the_word(lesson_of(secret, words, steps), pool)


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
                    marking(Idea.ONLY_ONES_LEFT, secret, words[:-1], padding.live(proof)),
                    marking(Idea.ACCOUNTED_FOR, secret, words, padding.live(word)),
                ]
                yield from ending_in_the_word(lesson_of(secret, words, steps, padding), pool)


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
                marking(Idea.ONLY_ONES_LEFT, secret, words[:-1], padding.live(first)),
                marking(Idea.ONLY_ONES_LEFT, secret, words, padding.live(second)),
            ]
            if len(vague) == 2:
                yield lesson_of(secret, words, steps, padding)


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
                marking(Idea.ONLY_ONES_LEFT, secret, words[:-1], [tried]),
                Choosing(Idea.WORD_THAT_MOVES, len(words) - 1, second, others, letter),
                marking(Idea.ACCOUNTED_FOR, secret, words, padding.live(second)),
            ]
            yield lesson_of(secret, words, steps, padding)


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
                marking(Idea.SCORED_ONCE, secret, words[:-1], padding.live(once)),
                marking(Idea.SCORED_TWICE, secret, words, padding.live(twice)),
            ]
            yield from ending_in_the_word(lesson_of(secret, words, steps, padding), pool)


def _lone_letters(words: Iterable[str], padding: Padding) -> dict[str, str]:
    """The words that are dark but for one letter, each with that letter."""
    live = ((word, set(word) - padding.dark) for word in words)
    return {word: letters.pop() for word, letters in live if len(letters) == 1}


RECIPES: dict[Topic, Recipe] = {
    Topic.NO_HITS: _no_hits,
    Topic.ONE_LETTER: _one_letter,
    Topic.COUNTING: _counting,
    Topic.FILLER: _filler,
    Topic.PLACING: _placing,
    Topic.REPEATS: _repeats,
}
