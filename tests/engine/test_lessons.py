"""Whatever a lesson expects must be true of every string that fits the rows on its board."""

import random
from itertools import combinations_with_replacement, permutations

import pytest

from benchmarks import solver_words
from games.engine import trend
from games.engine.lessons import Choosing, Idea, Marking, Topic, find
from games.engine.rules import WORD_CODE, score
from games.engine.topics import COURSE, FURTHER
from tests.repeats import more_when_full

UNPLAYED = "?"


@pytest.fixture(scope="module")
def english():
    return solver_words.shipped("en")


def hits(letters, word):
    return sum(min(letters.count(letter), word.count(letter)) for letter in set(word))


def fitting(rows):
    """By brute force. One sign stands for all the letters that no row has."""
    played = {letter for row in rows for letter in row.word}
    usable = [c for c in played if all(c not in r.word or r.clue.grey < 5 for r in rows)]
    return [
        string
        for letters in combinations_with_replacement([*usable, UNPLAYED], 5)
        if all(hits(letters, row.word) == 5 - row.clue.grey for row in rows)
        for string in map("".join, set(permutations(letters)))
        if not WORD_CODE.misfits(string, rows)
    ]


def check(lesson, words):
    assert lesson.rows == tuple(WORD_CODE.rows(lesson.secret, [row.word for row in lesson.rows]))
    assert len({lesson.secret, *(row.word for row in lesson.rows)}) == len(lesson.rows) + 1
    assert {lesson.secret, *(row.word for row in lesson.rows)} <= set(words)
    for number, step in enumerate(lesson.steps, 1):
        rows = lesson.rows[: step.rows]
        strings = fitting(rows)
        colourings = [{score(string, row.word) for string in strings} for row in rows]
        notes = {**lesson.given(number), **(step.notes if isinstance(step, Marking) else {})}
        if step.idea is Idea.SUPPOSED:
            strings = list(filter(step.why.reason.supposed.holds, strings))
            colourings = [{score(string, row.word) for string in strings} for row in rows]
        if number == len(lesson.steps):
            assert all(each.holds(s) for each in lesson.unnoted for s in strings)
        for (row, position), note in notes.items():
            possible = {colours[position] for colours in colourings[row - 1]}
            assert possible == {note} if note else len(possible) > 1
        assert all(fact.holds(s) for fact in lesson.facts(notes) for s in strings)
        if isinstance(step, Choosing):
            assert len(set(step.options) & set(words)) == 3
            assert [w for w in step.options if is_right(step, w, rows, strings)] == [step.answer]


def is_right(step, word, rows, strings):
    if step.idea is Idea.WORD_THAT_FITS:
        return not WORD_CODE.misfits(word, rows)
    if step.idea is Idea.WORD_THAT_PADS:
        played = "".join(row.word for row in rows)
        return {c for c in word if c not in played or any(c in s for s in strings)} == {step.letter}
    open_places = {s.index(step.letter) for s in strings}
    return word.find(step.letter) in open_places


@pytest.mark.parametrize("language", solver_words.languages())
def test_every_shipped_language_has_sound_lessons_in_its_answers(language):
    answers = solver_words.shipped(language).answers
    for topic in COURSE:
        check(find(topic, answers), answers)
    assert all(find(topic, answers) for topic in FURTHER)


@pytest.mark.parametrize("language", more_when_full(solver_words.languages()))
def test_the_further_lessons_are_sound_in_the_everyday_words(language):
    everyday = solver_words.shipped(language).everyday
    for topic in FURTHER:
        check(find(topic, everyday), everyday)


@pytest.mark.parametrize("size", [0, 1, 5, 30, 60, 120])
def test_a_small_dictionary_gets_a_sound_lesson_or_none(english, size):
    found = 0
    for seed in range(3):
        words = random.Random(seed).sample(english.answers, size)
        for lesson in filter(None, (find(topic, words) for topic in Topic)):
            check(lesson, words)
            found += 1
    assert found >= {30: 6, 60: 9, 120: 15}.get(size, 0)


@pytest.mark.parametrize("topic", Topic)
def test_rarer_words_are_used_only_if_the_everyday_ones_will_not_do(english, topic):
    few, many = english.answers[::600], english.answers[::6]
    assert find(topic, few) is None
    check(find(topic, few, many), many)
    assert find(topic, many, english.accepted) == find(topic, many[::-1])


def test_a_large_dictionary_with_no_lesson_in_it_is_given_up():
    words = ["".join(letters) for letters in permutations("abcdefghi", 5)]  # No two are disjoint.
    assert find(Topic.FILLER, words) is None


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([10, 30, 50, 70], None),
        ([50, 55, 60, 65, 70], (50, 70, "rising")),
        ([90, 84, 82, 74, 70], (90, 70, "falling")),
        ([70] * 6, (70, 70, "level")),
        ([70, 70, 71, 71, 72], (70, 72, "level")),
        ([40, 95, 30, 90, 60], (56, 70, "level")),
        ([0, 0, 50, 100, 100], (0, 100, "rising")),
    ],
)
def test_a_trend_has_a_direction_only_if_it_stands_out_from_the_scatter(scores, expected):
    assert trend.of(scores) == expected
