"""Every claim and count of the coach, in seeded games.

Most games use the English answers that twelve letters can spell. They repeat letters often, and
all their strings can be tried quickly. Set COACH_GAMES to play more than the usual few.
"""

import os
import random
from dataclasses import replace
from itertools import product

import pytest

from benchmarks import solver_words
from games.coach import claims, facts, probes, reasons, review_claims
from games.coach.claims import Sentence, join
from games.engine import puzzles
from games.engine.alphabets import A_TO_Z, from_letters
from games.engine.deduction import Cell, Fact, FactKind
from games.engine.deduction.facts import Claim
from games.engine.deduction.reasons import OneLetterChanged
from games.engine.deduction.steps import Difficulty
from games.engine.hindsight import Hindsight
from games.engine.lessons import Topic
from games.engine.rules import GREEN, GREY, SECRET_WORD, WORD_CODE, YELLOW, score
from games.learning import exercises
from games.models import Word
from tests.audit import Audit
from tests.coach.review_truth import ReviewReader
from tests.coaching import hint, hooks, review, said
from tests.playing import Visitor, make_dictionary
from tests.truth import Position, Untrue, strings_of

LETTERS = "acdeilnoprst"
ENGLISH = solver_words.shipped("en")
LEVELS = pytest.mark.parametrize("level", ["easy", "standard", "hard"])
BOTH_GAMES = pytest.mark.parametrize("rules", [WORD_CODE, SECRET_WORD], ids=lambda r: r.slug)


@pytest.fixture
def games(pytestconfig):
    return int(os.environ.get("COACH_GAMES", 6 if pytestconfig.getoption("--full") else 2))


def audit_of(answers, **fields):
    make_dictionary("en", "English", answers=answers, **fields)
    Word.objects.filter(text__in=set(ENGLISH.everyday) & set(answers)).update(mark="everyday")
    return Audit()


@pytest.fixture
def small(db):
    answers = [word for word in ENGLISH.answers if set(word) <= set(LETTERS)]
    return audit_of(answers, own_alphabet=from_letters(LETTERS).as_data())


@pytest.fixture
def whole(db):
    return audit_of(ENGLISH.answers)


def some_notes(now, chance):
    """Mostly true colours, and a few of any colour."""
    return {
        Cell(number, at): colour if chance.random() < 0.8 else chance.choice([GREEN, YELLOW, GREY])
        for number, row in enumerate(now.rows, 1)
        for at, colour in enumerate(score(now.secret, row.word))
        if chance.random() < 0.4 and not now.rules.shows_colours
    }


def wandering(audit, chance, rules, level, length):
    """A game of poor guesses, many of them much like the one before."""
    secret, words = chance.choice(audit.answers(level)), []
    for _ in range(length):
        rows = rules.rows(secret, words)
        pool = [word for word in audit.lexicon.answers if word not in (secret, *words)]
        if level == "hard":
            pool = [word for word in pool if not rules.misfits(word, rows)]
        near = [w for w in pool if words and sum(map(str.__eq__, w, words[-1])) >= 4]
        if pool:
            words.append(chance.choice(chance.choice([near or pool, pool])))
    return audit.position(secret, words, rules, level)


@LEVELS
@BOTH_GAMES
def test_a_game_that_follows_the_hints_and_its_review(small, rules, level, games):
    chance = random.Random(1)
    for number in range(games):
        secret, opener = chance.choice(small.answers(level)), chance.choice(small.lexicon.answers)
        now = small.follow(secret, [opener], rules, level, noting=number % 2)
        small.review(now, with_solver=number % 6 == 0)
    assert small.met[claims.Proved] > games


@LEVELS
@BOTH_GAMES
def test_hints_and_counts_after_poor_guesses_and_wrong_notes(small, rules, level, games):
    chance = random.Random(2)
    for _ in range(2 * games):
        now = wandering(small, chance, rules, level, chance.randint(2, 5))
        _, now, told = small.hints(replace(now, notes=some_notes(now, chance)))
        now, given = small.counts(now, told)
        small.hints(now, told + given)
    assert small.met[claims.InEveryAnswer]


@LEVELS
@BOTH_GAMES
def test_the_review_of_a_lost_game(small, rules, level, games):
    chance = random.Random(3)
    for _ in range(2 * games):
        now = wandering(small, chance, rules, level, rules.max_guesses)
        small.review(replace(now, notes=some_notes(now, chance)))
    assert small.met[review_claims.UsuallyLeaves]


@pytest.mark.parametrize("grade", Difficulty, ids=lambda grade: grade.name.lower())
def test_a_puzzles_solution_and_hints(small, grade, games):
    chance, lexicon = random.Random(4), small.lexicon
    for _ in range(games // 2):
        puzzle = puzzles.make(lexicon.answers, grade, chance, alphabet=lexicon.alphabet)
        now = small.position(puzzle.secret, [row.word for row in puzzle.rows])
        small.solution(now)
        steps, _, _ = small.hints(replace(now, notes=some_notes(now, chance)), is_puzzle=True)
        assert steps[-1].is_last


@pytest.mark.parametrize("topic", Topic)
def test_every_question_and_reply_of_a_lesson(db, topic):
    audit = audit_of(ENGLISH.everyday)
    audit.lesson(exercises.lesson(topic, audit.lexicon.digest))
    assert audit.met.total() > 10


def test_every_way_of_changing_one_letter():
    """Three letters give every pattern of repeats around the changed tile."""
    words, outcomes = ["".join(each) for each in product("abc", repeat=5)], set()
    chance = random.Random(5)
    for _ in range(600):
        secret, first, at = chance.choice(words), chance.choice(words), chance.randrange(5)
        second = first[:at] + chance.choice([c for c in "abcd" if c != first[at]]) + first[at + 1 :]
        rows = WORD_CODE.rows(secret, chance.sample([first, second], 2))
        change = [new - old for old, new in zip(rows[0].clue, rows[1].clue, strict=True)][:2]
        reason = OneLetterChanged(1, 2, at, *change)
        now = Position(WORD_CODE, "abcde", secret, rows)
        now.check(*reasons.one_letter_changed(reason, rows, A_TO_Z))
        outcomes.add(tuple(change))
    assert len(outcomes) == 9


# Faults that players met


def argued(steps):
    return join(each.reason for step in steps for each in step.explanations)


def test_a_repeated_letter_that_turns_green_misplaces_no_other(whole):
    [step, *_], _, _ = whole.hints(whole.position("hotel", ["lever", "level"]))
    assert "A yellow became a green. So L is that green. Green plus" in argued([step])


def test_a_test_names_the_known_letter_that_it_adds(whole):
    now = whole.position("crown", ["stare", "roast", "store"])
    known = Hindsight("crown", now.rows, A_TO_Z, no_repeats=False).moments[2].before
    asked = probes.asks("store", now.rows[:2], known)
    now.after(2).check(asked)
    assert asked.startswith(
        "Compared with STARE, STORE leaves out A. It also adds O, which is in the word and sure "
        "to count. Any further change in green plus yellow comes from A."
    )


def test_a_gamble_loses_the_games_that_it_is_said_to(whole):
    words = ["crane", "match", "batch", "patch", "latch", "watch"]
    whole.review(whole.position("watch", words, SECRET_WORD))
    assert whole.met[review_claims.SureToWin] == 2


def test_the_replay_counts_with_the_facts_that_it_shows(whole):
    words = ["laser", "taser", "tabby", "cabby", "layer", "later", "mecca", "asset"]
    steps = whole.review(whole.position("tweet", words)).replay
    assert "TENET would give row" in join(text for step in steps for text in step.reasons)


def test_rightly_dark_notes_are_not_called_wrong(whole):
    words = ["cable", "sorry", "stray", "shelf", "graft"]
    tiles = product(range(5), repeat=2)
    dark = {Cell(row + 1, at): GREY for row, at in tiles if words[row][at] in "sy"}
    steps, now, _ = whole.hints(whole.position("chart", words, notes=dark), is_puzzle=True)
    assert not any(step.wrong_notes for step in steps[:-1])
    assert now.notes == dark


def test_note_it_writes_no_yellow_on_a_tile_that_may_be_green(whole):
    _, now, _ = whole.hints(whole.position("plead", ["aphid", "adopt", "gaped"]), noting=True)
    assert YELLOW in now.notes.values()
    assert not whole.review(now).wrong_notes


def test_a_yellow_note_on_a_green_tile_is_wrong(whole):
    now = whole.position("model", ["horde", "inter", "model"], notes={Cell(2, 3): YELLOW})
    [(_, [mistake])] = whole.review(now).wrong_notes
    assert "you noted E as yellow, but it was green" in mistake


def test_a_supposition_says_why_it_rules_out_letters_that_its_row_lacks(whole):
    steps = whole.solution(whole.position("stomp", ["south", "aroma", "stalk", "sport"]))
    text = join(step.explanation.reason for step in steps)
    assert "With the greens and yellows of SOUTH, that would make all five letters." in text


def test_a_reason_that_needs_easys_promise_says_so(small):
    steps, _, _ = small.hints(small.position("plane", ["sorts", "trees"], level="easy"))
    assert "On Easy" not in steps[0].explanations[0].reason
    steps, _, _ = small.hints(small.position("plane", ["sorts", "lease", "sleep"], level="easy"))
    assert "On Easy, no letter is in the word twice." in argued(steps[:-1])


def test_easy_counts_and_practises_with_the_words_that_it_draws(whole, monkeypatch):
    visitor, drawable, drawn_from = Visitor(), whole.answers("easy"), []
    game = visitor.start(level="easy")
    assert hooks(hint(visitor, game, "count"), "candidates") == [str(len(drawable))]
    visitor.guess(game, "plant")
    assert f"The chance of a win was 1 in {len(drawable)}." in said(review(visitor, game))
    monkeypatch.setattr("secrets.choice", lambda words: drawn_from.extend(words) or words[0])
    visitor.post(f"/games/{game.pk}/practice/", {"rows": 0})
    assert tuple(drawn_from) == drawable


def test_a_stored_easy_game_with_a_less_common_word_still_gets_true_hints(whole):
    visitor, words = Visitor(), ["stare", "store", "horde", "plain"]
    assert "plait" not in whole.answers("easy")
    game = visitor.play(words[:3], secret="plait", level="easy")
    fitting = [w for w in whole.lexicon.easy_answers if not WORD_CODE.misfits(w, game.rows)]
    assert hooks(hint(visitor, game, "count"), "candidates") == [str(len(fitting))]


# The checks themselves


def test_the_sets_of_strings_agree_with_the_rules():
    strings, chance = strings_of("abc"), random.Random(6)
    words = ["".join(each) for each in product("abc", repeat=5)]
    for rules in (WORD_CODE, SECRET_WORD) * 20:
        [row] = rules.rows(chance.choice(words), [chance.choice(words)])
        fitting = (word for word in words if not rules.misfits(word, [row]))
        assert strings.fitting(row) == sum(map(strings.only, fitting))


def test_every_kind_of_claim_has_its_check():
    assert all(hasattr(ReviewReader, kind.__name__) for kind in claims.Checkable.__subclasses__())


O_IS_IN = claims.Proved([Fact(FactKind.PRESENT, "o")])


@pytest.mark.parametrize(
    ("game", "false", "true"),
    [
        (
            "hotel lever level",
            [claims.Coloured(Cell(1, 4), "r", YELLOW)],
            [claims.Coloured(Cell(2, 4), "l", GREEN)],
        ),
        (
            "crown stare roast",
            [O_IS_IN, claims.Tests("store", 1, (), [Claim("a")], sure=0)],
            [O_IS_IN, claims.Tests("store", 1, (), [Claim("a")], sure=1)],
        ),
        ("stomp south", [claims.RowHas(1, "ar")], [claims.RowHas(1, "st")]),
        ("chart stray", [claims.NotesDeny([Cell(1, 0)])], [claims.NotesDeny([Cell(1, 1)])]),
        (
            "metal geese lease",
            [claims.Follows([Claim("e", copies=2, true=False)])],
            [claims.NoRepeats(), claims.Follows([Claim("e", copies=2, true=False)])],
        ),
    ],
)
def test_the_checks_tell_a_false_claim_from_a_true_one(game, false, true):
    secret, *words = game.split()
    letters, rows = "".join(sorted(set(game) - {" "})), WORD_CODE.rows(secret, words)
    notes = {Cell(1, 0): GREY, Cell(1, 1): GREY}
    now = Position(WORD_CODE, letters, secret, rows, level="easy", notes=notes)
    now.check(Sentence("", true))
    with pytest.raises(Untrue):
        now.check(Sentence("", false))


def test_words_that_carry_no_claims_are_refused():
    now = Position(WORD_CODE, "abc", "abcab", [])
    with pytest.raises(Untrue, match="not made from claims"):
        now.check(f"{facts.text([Fact(FactKind.PRESENT, 'a')], A_TO_Z)} So is B.")
