"""Seeded games over a small alphabet, where every string can be tried."""

import random
from collections import Counter
from functools import cache, reduce
from itertools import combinations, product
from operator import and_

import pytest

from games.engine.alphabets import A_TO_Z, known
from games.engine.deduction import (
    Fact,
    FactKind,
    contradiction,
    reasons,
)
from games.engine.deduction.knowledge import Among, shown_by_colours
from games.engine.deduction.logic import Logic
from games.engine.deduction.teaching import Teacher
from games.engine.rules import SECRET_WORD, WORD_CODE, Row, has_repeated_letter
from tests.engine.alphabets import into, rewritten, several_alphabets

PLAYED = "abcde"
STRINGS = ["".join(letters) for letters in product(PLAYED + "z", repeat=5)]
EVERY_STRING = (1 << len(STRINGS)) - 1
GUESSES = ["".join(random.Random(n).choices(PLAYED, k=5)) for n in range(14)]
GUESSES += ["abcde", "abced", "abcdd", "abcda", "bacde", "edcba"]
BOTH_GAMES = pytest.mark.parametrize("rules", [WORD_CODE, SECRET_WORD], ids=lambda r: r.slug)
MEANINGS = {
    FactKind.AT: lambda here, copies: here,
    FactKind.NOT_AT: lambda here, copies: not here,
    FactKind.ELSEWHERE: lambda here, copies: copies > 0 and not here,
    FactKind.PRESENT: lambda here, copies: copies > 0,
    FactKind.ABSENT: lambda here, copies: copies == 0,
    FactKind.ONCE: lambda here, copies: copies == 1,
    FactKind.TWICE: lambda here, copies: copies > 1,
}


def is_true(fact, word):
    if isinstance(fact, Among):
        return fact.holds(word)
    here = fact.position is not None and word[fact.position] == fact.letter
    return MEANINGS[fact.kind](here, word.count(fact.letter))


@cache
def strings_where(fact):
    return sum(1 << n for n, word in enumerate(STRINGS) if is_true(fact, word))


@cache
def strings_by_clue(rules, guess):
    groups = Counter()
    for n, word in enumerate(STRINGS):
        groups[rules.clue(word, guess)] |= 1 << n
    return groups


def fitting(rules, rows, given=()):
    sets = [strings_by_clue(rules, row.word)[row.clue] for row in rows]
    return reduce(and_, [*sets, *map(strings_where, given)], EVERY_STRING)


def proved(rules, rows, fact, given=()):
    return not fitting(rules, rows, given) & ~strings_where(fact)


def small_games(rules, number):
    rng = random.Random(5)
    for _ in range(number):
        secret = rng.choice(STRINGS)
        yield secret, rules.rows(secret, rng.sample(GUESSES, rng.randint(1, 5)))


def wide_games(rules, number, alphabet=A_TO_Z):
    rng = random.Random(7)
    letters = "eeaarriioottnnsslcudpmhgbfywkvxzjq"
    if alphabet != A_TO_Z:
        letters = alphabet.letters + alphabet.letters[-8:]
    answers = ["".join(rng.sample(letters, 5)) for _ in range(300)]
    for _ in range(number):
        secret = rng.choice(answers)
        guesses = rng.sample(answers, rng.randint(1, 5))
        nearby = guesses[0][:2] + "".join(rng.choice([old, *secret]) for old in guesses[0][2:])
        yield secret, rules.rows(secret, [*guesses, nearby]), answers


def written_in(alphabet, rows):
    return [Row(*rewritten([word], alphabet), clue) for word, clue in rows]


def lessons(rows, told=(), **options):
    told = list(told)
    while lesson := Teacher(rows, {}, told, **options).lesson():
        assert lesson.step.statements
        assert not set(lesson.step.statements) & set(told)
        yield lesson.step, tuple(told)
        told += lesson.step.statements


def check_statements(reason, rows):
    """What the reason says about the rows is so."""
    if isinstance(reason, reasons.RowReason):
        green, yellow, grey = rows[reason.row - 1].clue
        zero = {
            reasons.NoHits: green + yellow,
            reasons.NoGreens: green,
            reasons.NoYellows: yellow,
            reasons.AllCaught: grey,
        }
        assert zero.get(type(reason), 0) == 0
    if isinstance(reason, reasons.PairReason):
        (old, was), (new, now) = rows[reason.first - 1], rows[reason.second - 1]
        changed = tuple(i for i in range(5) if old[i] != new[i])
        actual = {
            "position": changed[0] if len(changed) == 1 else None,
            "positions": changed,
            "greens": now.green - was.green,
            "yellows": now.yellow - was.yellow,
            "hits": was.grey - now.grey,
        }
        assert all(getattr(reason, name, value) == value for name, value in actual.items())
    if isinstance(reason, reasons.LettersSwapped):
        assert Counter(old) - Counter(reason.dropped) + Counter(reason.added) == Counter(new)
    if isinstance(reason, reasons.Rearranged):
        assert sorted(old) == sorted(new)


def check_argument(rules, step, rows):
    """The rows that the reason names, with its premises, are enough."""
    reason, known = step.reason, list(step.given)
    cited = [rows[n - 1] for n in step.rows]
    assert all(proved(rules, cited, each, known) for each in step.statements)
    if isinstance(reason, reasons.Supposing):
        known.append(reason.supposed)
        for each in reason.steps:
            assert all(proved(rules, [rows[each.row - 1]], fact, known) for fact in each.forced)
            known += each.forced
        assert not fitting(rules, [rows[reason.broken - 1]], known)


@BOTH_GAMES
@several_alphabets
def test_logic_proves_exactly_what_brute_force_does(rules, alphabet):
    kinds = (FactKind.PRESENT, FactKind.ABSENT, FactKind.ONCE, FactKind.TWICE)
    facts = [Fact(kind, letter) for kind in kinds for letter in PLAYED]
    facts += [
        Fact(k, c, i) for k in (FactKind.AT, FactKind.ELSEWHERE) for c in PLAYED for i in range(5)
    ]
    for _, rows in small_games(rules, 30):
        logic = Logic(written_in(alphabet, rows), alphabet=alphabet)
        for fact in facts:
            asked = fact._replace(letter=fact.letter.translate(into(alphabet)))
            assert logic.proves(logic.all_rows, asked) == proved(rules, rows, fact), (rows, fact)


@BOTH_GAMES
def test_each_step_follows_from_its_own_rows_and_what_was_told_before_it(rules):
    met = set()
    for _, rows in small_games(rules, 65):
        for step, told in lessons(rows):
            assert set(step.given) <= {*told, *shown_by_colours(rows)}
            check_statements(step.reason, rows)
            check_argument(rules, step, rows)
            met.add(type(step.reason))
    assert len(met) >= (2 if rules.shows_colours else 20)


@BOTH_GAMES
@several_alphabets
def test_contradictions_are_as_small_as_brute_force_finds(rules, alphabet):
    rng = random.Random(3)
    for _, rows in small_games(rules, 100):
        guess = rng.choice(GUESSES)
        rows.insert(rng.randrange(len(rows)), Row(guess, rules.clue(rng.choice(STRINGS), guess)))
        found = contradiction(written_in(alphabet, rows), alphabet=alphabet)
        assert (found is None) == bool(fitting(rules, rows))
        if found:
            assert not fitting(rules, [rows[n - 1] for n in found])
            assert all(fitting(rules, fewer) for fewer in combinations(rows, len(found) - 1))


@BOTH_GAMES
@several_alphabets
def test_nothing_taught_is_false_of_the_secret(rules, alphabet):
    for secret, rows, _ in wide_games(rules, 12, alphabet):
        for step, _ in lessons(rows, alphabet=alphabet, no_repeats=not has_repeated_letter(secret)):
            assert all(is_true(each, secret) for each in (*step.statements, *step.given))
            check_statements(step.reason, rows)


@pytest.mark.parametrize("language", ["el", "ru", "sk"])
def test_rows_that_use_up_the_whole_alphabet_still_fit_their_secret(language):
    alphabet = known(language)
    secret, twice = alphabet.letters[-5:], alphabet.letters * 2
    guesses = [twice[at : at + 5] for at in range(0, len(alphabet.letters), 5)]
    rows = WORD_CODE.rows(secret, guesses)
    logic = Logic(rows, alphabet=alphabet)
    assert not WORD_CODE.misfits(logic.example(logic.all_rows), rows)
    assert logic.proves(logic.all_rows, Fact(FactKind.ABSENT, alphabet.letters[7]))
    assert not logic.proves(logic.all_rows, Fact(FactKind.ABSENT, secret[0]))
