"""Seeded games over a small alphabet, where every string can be tried."""

import random
from collections import Counter
from functools import cache, reduce
from itertools import combinations, product
from operator import and_

import pytest

from games.engine.alphabets import A_TO_Z, known
from games.engine.deduction import (
    Cell,
    Fact,
    FactKind,
    contradiction,
    new_facts,
    next_fact,
    reasons,
)
from games.engine.deduction.facts import common_facts
from games.engine.deduction.logic import Logic
from games.engine.deduction.notes import Colouring
from games.engine.rules import GREEN, GREY, SECRET_WORD, WORD_CODE, YELLOW, Row
from tests.engine.alphabets import into, rewritten, several_alphabets

PLAYED = "abcde"
STRINGS = ["".join(letters) for letters in product(PLAYED + "z", repeat=5)]
EVERY_STRING = (1 << len(STRINGS)) - 1
GUESSES = ["".join(random.Random(n).choices(PLAYED, k=5)) for n in range(14)]
GUESSES += ["abcde", "abced", "abcdd", "abcda", "bacde", "edcba"]
BOTH_GAMES = pytest.mark.parametrize("rules", [WORD_CODE, SECRET_WORD], ids=lambda r: r.slug)


def is_true(fact, word):
    here = fact.position is not None and word[fact.position] == fact.letter
    copies = word.count(fact.letter)
    return {
        FactKind.AT: here,
        FactKind.NOT_AT: not here,
        FactKind.ELSEWHERE: copies > 0 and not here,
        FactKind.PRESENT: copies > 0,
        FactKind.ABSENT: copies == 0,
        FactKind.ONCE: copies == 1,
        FactKind.TWICE: copies > 1,
    }[fact.kind]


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


def follow_by_memory(rows, candidates, answers=(), alphabet=A_TO_Z):
    told = set()
    while hint := next_fact(rows, {}, candidates, answers=answers, told=told, alphabet=alphabet):
        assert told.isdisjoint(hint.facts)
        told.update(hint.facts)
        yield hint


def check_statements(hint, rows):
    """What the reason's sentence says about the rows is so."""
    reason = hint.reason
    if isinstance(reason, reasons.RowReason):
        assert reason.row in hint.rows
        green, yellow, grey = rows[reason.row - 1].clue
        zero = {
            reasons.NoHits: green + yellow,
            reasons.NoGreens: green,
            reasons.NoYellows: yellow,
            reasons.AllCaught: grey,
        }
        assert zero.get(type(reason), 0) == 0
    if isinstance(reason, reasons.PairReason):
        assert {reason.first, reason.second} <= set(hint.rows)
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


def check_argument(rules, hint, rows):
    """The rows that the reason names, with its premises, are enough."""
    reason, known = hint.reason, list(hint.reason.known)
    if isinstance(reason, reasons.Supposing):
        known.append(reason.supposed)
        for step in reason.steps:
            cited = [rows[n - 1] for n in step.rows]
            assert all(proved(rules, cited, fact, known) for fact in step.forced)
            known += step.forced
        assert not fitting(rules, [rows[n - 1] for n in reason.broken], known)
    elif not isinstance(reason, reasons.NoOtherWay):
        named = [getattr(reason, name, 0) for name in ("row", "first", "second")]
        cited = [rows[n - 1] for n in (*named, *getattr(reason, "rows", ())) if n]
        assert all(proved(rules, cited, fact, known) for fact in hint.facts)


@BOTH_GAMES
@several_alphabets
def test_logic_proves_exactly_what_brute_force_does(rules, alphabet):
    kinds = (FactKind.PRESENT, FactKind.ABSENT, FactKind.ONCE, FactKind.TWICE)
    facts = [Fact(kind, letter) for kind in kinds for letter in PLAYED]
    facts += [
        Fact(k, c, i) for k in (FactKind.AT, FactKind.ELSEWHERE) for c in PLAYED for i in range(5)
    ]
    for _, rows in small_games(rules, 60):
        logic = Logic(written_in(alphabet, rows), alphabet=alphabet)
        for fact in facts:
            asked = fact._replace(letter=fact.letter.translate(into(alphabet)))
            assert logic.proves(logic.all_rows, asked) == proved(rules, rows, fact), (rows, fact)


@BOTH_GAMES
def test_hints_cite_the_fewest_rows_and_a_sufficient_reason(rules):
    for _, rows in small_games(rules, 80):
        for hint in follow_by_memory(rows, []):
            cited = [rows[n - 1] for n in hint.rows]
            assert all(proved(rules, cited, fact) for fact in hint.facts + hint.reason.known)
            for fewer in combinations(rows, len(cited) - 1):
                assert not any(proved(rules, fewer, fact) for fact in hint.facts)
            check_statements(hint, rows)
            check_argument(rules, hint, rows)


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
def test_nothing_stated_is_false_of_the_secret(rules, alphabet):
    for secret, rows, answers in wide_games(rules, 15 if alphabet == A_TO_Z else 4, alphabet):
        left = [
            [word for word in answers if not rules.misfits(word, rows[: n + 1])]
            for n in range(len(rows))
        ]
        for hint in follow_by_memory(rows, left[-1], answers, alphabet):
            assert all(is_true(fact, secret) for fact in hint.facts + hint.reason.known)
            assert hint.tiles
            check_statements(hint, rows)
            if not hint.by_logic:
                cited = [rows[n - 1] for n in hint.rows]
                words = [word for word in answers if not rules.misfits(word, cited)]
                assert all(is_true(fact, word) for fact in hint.facts for word in words)
        review = new_facts(rows, left, alphabet=alphabet)
        for stated in ([r.logic for r in review], [r.dictionary for r in review]):
            facts = [fact for row in stated for fact in row]
            assert len(facts) == len(set(facts))
            assert all(is_true(fact, secret) for fact in facts)


def take_note(hint, rows, notes):
    for tile in hint.corrects:
        del notes[tile]
    for fact in hint.facts:
        tiles = Colouring(rows, notes).tiles_about(fact)
        if fact.kind is FactKind.ONCE:
            copies = [tile for tile in tiles if tile.row == tiles[0].row]
            hit = next((tile for tile in copies if notes.get(tile) == GREEN), copies[0])
            notes |= {tile: GREY for tile in copies if tile != hit}
            tiles = [hit]
        for tile in tiles:
            if fact.kind in (FactKind.AT, FactKind.ABSENT):
                notes[tile] = GREEN if fact.kind is FactKind.AT else GREY
            elif fact.kind is FactKind.ELSEWHERE:
                notes.setdefault(tile, YELLOW)
            elif notes.get(tile) != GREEN:
                notes[tile] = YELLOW


def test_noting_each_hint_ends_without_a_repeat_even_from_wrong_notes():
    rng = random.Random(11)
    for secret, rows, answers in wide_games(WORD_CODE, 15):
        candidates = [word for word in answers if not WORD_CODE.misfits(word, rows)]
        tiles = [Cell(n + 1, i) for n in range(len(rows)) for i in range(5)]
        notes = {tile: rng.choice([GREEN, YELLOW, GREY]) for tile in rng.sample(tiles, 3)}
        given = []
        while hint := next_fact(rows, notes, candidates, answers=answers):
            assert hint.facts not in given
            assert all(is_true(fact, secret) for fact in hint.facts)
            given.append(hint.facts)
            take_note(hint, rows, notes)
        board = Colouring(rows, notes)
        assert not any(board.against(fact) for fact in common_facts(candidates, rows))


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
