import pytest

from games.engine.deduction import (
    Cell,
    Fact,
    FactKind,
    WrongNote,
    contradiction,
    reasons,
    wrong_notes,
)
from games.engine.deduction.teaching import Teacher
from games.engine.rules import SECRET_WORD, WORD_CODE, Counts, Row
from tests.engine.test_deduction_properties import lessons

PLANT = WORD_CODE.rows("plant", ["stare", "store", "horde", "fumes", "plain", "plant"])


def at(letter, position):
    return Fact(FactKind.AT, letter, position)


def elsewhere(letter, position):
    return Fact(FactKind.ELSEWHERE, letter, position)


def present(letters):
    return tuple(Fact(FactKind.PRESENT, letter) for letter in sorted(letters))


def absent(letters):
    return tuple(Fact(FactKind.ABSENT, letter) for letter in sorted(letters))


def noted(*rows):
    return {
        Cell(number, position): colour
        for number, colours in enumerate(rows, 1)
        for position, colour in enumerate(colours)
        if colour != "."
    }


def first_step(rows, notes=None):
    return Teacher(rows, notes or {}).lesson().step


def test_one_vague_row_proves_no_certainty():
    assert first_step(PLANT[:1]).facts == ()
    assert Teacher([], {}).lesson() is None


def test_stare_and_store_place_the_a():
    lesson = Teacher(PLANT[:2], {}).lesson()
    assert lesson.step.facts == (at("a", 2), *absent("o"))
    assert lesson.step.reason == reasons.OneLetterChanged(1, 2, position=2, greens=-1, yellows=0)


def test_horde_rules_out_five_letters_at_once():
    step = first_step(PLANT[:3])
    assert (step.facts, step.reason, step.rows) == (absent("horde"), reasons.NoHits(3), (3,))


def test_fumes_leaves_only_the_t():
    step = first_step(PLANT[:4], noted("-.g--", "-.---", "-----", "-----"))
    assert (step.facts, step.reason) == ((elsewhere("t", 1),), reasons.OthersRuledOut(2))
    assert set(step.given) == set(absent("sore"))


def test_a_wrong_note_is_corrected_before_anything_simpler():
    lesson = Teacher(PLANT[:2], noted("..-..")).lesson()
    assert at("a", 2) in lesson.step.facts
    assert lesson.corrects == (Cell(1, 2),)


@pytest.mark.parametrize(
    ("secret", "change", "facts"),
    [
        ("front", (1, 0), (at("o", 2), *absent("a"))),
        ("motor", (0, 1), (elsewhere("o", 2), *absent("a"))),
        ("after", (0, -1), (elsewhere("a", 2), *absent("o"))),
        ("roast", (-1, 1), (at("a", 2), elsewhere("o", 2))),
        ("abort", (1, -1), (at("o", 2), elsewhere("a", 2))),
    ],
)
def test_each_outcome_of_changing_one_letter(secret, change, facts):
    step = first_step(WORD_CODE.rows(secret, ["stare", "store"]))
    assert (step.facts, step.reason) == (facts, reasons.OneLetterChanged(1, 2, 2, *change))


def test_a_full_swing_in_hits_settles_every_changed_letter():
    step = first_step(WORD_CODE.rows("plant", ["store", "slate"]))
    assert step.reason == reasons.LettersSwapped(1, 2, dropped="or", added="la", hits=2)
    assert step.facts == present("la") + absent("or")


def test_a_row_without_grey_catches_all_five():
    step = first_step(WORD_CODE.rows("least", ["slate"]))
    assert (step.reason, step.facts[:5]) == (reasons.AllCaught(1), present("slate"))


def test_rearranging_letters_places_them():
    step = first_step(WORD_CODE.rows("ample", ["angel", "angle"]))
    assert step.reason == reasons.Rearranged(1, 2, positions=(3, 4), greens=2)
    assert step.facts[:2] == (at("l", 3), at("e", 4))


def test_secret_word_skips_what_the_colours_show():
    assert Teacher(SECRET_WORD.rows("plant", ["stare"]), {}).lesson() is None


def test_secret_word_places_a_yellow_with_one_place_left():
    step = first_step(SECRET_WORD.rows("plant", ["plate"]))
    assert (step.facts, step.reason) == ((at("t", 4),), reasons.OnePlaceLeft("t"))
    assert set(step.given) == {at("p", 0), at("l", 1), at("a", 2), elsewhere("t", 3)}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (PLANT, None),
        ([], None),
        ([PLANT[0], Row("qxzjk", Counts(4, 1, 0))], (2,)),
        ([Row("stare", Counts(3, 3, -1))], (1,)),
        ([Row("aaaaa", Counts(0, 1, 4))], (1,)),
        ([Row("geese", "--y--")], (1,)),
        ([Row("stare", "ggggy")], (1,)),
        ([*PLANT[:4], Row("shore", Counts(0, 1, 4))], (3, 4, 5)),
        (
            [Row("b" * i + "a" + "b" * (4 - i), "-" * i + "y" + "-" * (4 - i)) for i in range(5)],
            (1, 2, 3, 4, 5),
        ),
    ],
)
def test_contradiction_names_the_fewest_rows(rows, expected):
    assert contradiction(rows) == expected


def test_contradiction_takes_more_typed_rows_than_a_game_has():
    rows = [*PLANT[:4] * 4, Row("horde", Counts(1, 0, 4))]
    assert contradiction(rows) == (3, 17)
    assert contradiction(rows[:-1]) is None


@pytest.mark.parametrize(
    ("rows", "message"),
    [([PLANT[0]] * 21, "at most 20 rows"), ([PLANT[0], Row("café!", "-----")], "Row 2")],
)
def test_malformed_rows_are_refused(rows, message):
    with pytest.raises(ValueError, match=message):
        contradiction(rows)


@pytest.mark.parametrize(
    ("secret", "guess", "notes", "wrong"),
    [
        ("plant", "stare", "-yg--", []),
        ("plant", "stare", "y-y.g", [(0, "y", "-"), (1, "-", "y"), (2, "y", "g"), (4, "g", "-")]),
        ("float", "balsa", ".y..-", []),
        ("float", "balsa", ".-..y", []),
        ("float", "balsa", ".y..y", [(4, "y", "-")]),
        ("model", "hello", "..yy.", [(3, "y", "-")]),
        ("model", "added", ".yy..", [(1, "y", "-"), (2, "y", "g")]),
        ("float", "balsa", ".-..-", [(1, "-", "y")]),
        ("those", "geese", ".y..-", [(1, "y", "-"), (4, "-", "g")]),
    ],
)
def test_a_note_is_wrong_only_under_every_reading(secret, guess, notes, wrong):
    expected = [WrongNote(Cell(1, position), *colours) for position, *colours in wrong]
    assert wrong_notes(secret, [guess], noted(notes)) == expected


def test_yellow_on_a_green_tile_is_wrong_even_while_its_letter_had_no_place():
    wrong = wrong_notes("least", ["slate", "least"], noted("yyyyy"))
    assert wrong == [WrongNote(Cell(1, 2), "y", "g")]


def test_the_easy_level_is_not_told_that_a_letter_occurs_once():
    rows = WORD_CODE.rows("plant", ["horde", "hello"])
    told = [
        {fact.kind for step, _ in lessons(rows, no_repeats=easy) for fact in step.facts}
        for easy in (False, True)
    ]
    assert [FactKind.ONCE in kinds for kinds in told] == [True, False]
