import pytest

from games.engine.deduction import (
    Cell,
    Fact,
    FactKind,
    WrongNote,
    contradiction,
    new_facts,
    next_fact,
    reasons,
    wrong_notes,
)
from games.engine.rules import SECRET_WORD, WORD_CODE, Counts, Row

PLANT = WORD_CODE.rows("plant", ["stare", "store", "horde", "fumes", "plain", "plant"])
ANSWERS = ["await", "giant", "plait", "plant", "chant", "black", "flash", "quasi", "about", "moist"]


def at(letter, position):
    return Fact(FactKind.AT, letter, position)


def elsewhere(letter, position):
    return Fact(FactKind.ELSEWHERE, letter, position)


def present(letters):
    return tuple(Fact(FactKind.PRESENT, letter) for letter in sorted(letters))


def absent(letters):
    return tuple(Fact(FactKind.ABSENT, letter) for letter in sorted(letters))


def fitting(rows):
    return [word for word in ANSWERS if not WORD_CODE.misfits(word, rows)]


def noted(*rows):
    return {
        Cell(number, position): colour
        for number, colours in enumerate(rows, 1)
        for position, colour in enumerate(colours)
        if colour != "."
    }


def test_one_vague_row_proves_nothing():
    assert next_fact(PLANT[:1], {}, []) is None
    assert next_fact([], {}, ANSWERS) is None


def test_stare_and_store_place_the_a():
    hint = next_fact(PLANT[:2], {}, fitting(PLANT[:2]))
    assert hint.facts == (at("a", 2), *absent("o"))
    assert hint.reason == reasons.OneLetterChanged(1, 2, position=2, greens=-1, yellows=0)
    assert (hint.rows, hint.tiles, hint.by_logic) == ((1, 2), ((1, 2), (2, 2)), True)


def test_horde_rules_out_five_letters_at_once():
    hint = next_fact(PLANT[:3], {}, fitting(PLANT[:3]))
    assert (hint.facts, hint.reason, hint.rows) == (absent("horde"), reasons.NoHits(3), (3,))


def test_fumes_leaves_only_the_t():
    notes = noted("-.g--", "-.---", "-----", "-----")
    hint = next_fact(PLANT[:4], notes, fitting(PLANT[:4]))
    assert (hint.facts, hint.rows) == ((elsewhere("t", 1),), (2, 3, 4))
    assert hint.reason == reasons.OthersRuledOut(2, known=absent("sore"))


def test_the_dictionary_speaks_once_logic_is_used_up():
    notes = noted("-yg--", "-y---", "-----", "-----")
    hint = next_fact(PLANT[:4], notes, fitting(PLANT[:4]), answers=ANSWERS, told=())
    assert (hint.facts, hint.by_logic) == ((at("t", 4),), False)
    assert hint.rows == (1, 4)


def test_a_wrong_note_is_corrected_before_anything_simpler():
    hint = next_fact(PLANT[:3], noted("..-.."), fitting(PLANT[:3]))
    assert at("a", 2) in hint.facts
    assert hint.corrects == (Cell(1, 2),)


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
    hint = next_fact(WORD_CODE.rows(secret, ["stare", "store"]), {}, [])
    assert (hint.facts, hint.reason) == (facts, reasons.OneLetterChanged(1, 2, 2, *change))


def test_a_full_swing_in_hits_settles_every_changed_letter():
    hint = next_fact(WORD_CODE.rows("plant", ["store", "plate"]), {}, [])
    assert hint.reason == reasons.LettersSwapped(1, 2, dropped="sor", added="pla", hits=3)
    assert hint.facts == present("pla") + absent("sor")


def test_a_row_without_grey_catches_all_five():
    hint = next_fact(WORD_CODE.rows("least", ["slate"]), {}, [])
    assert (hint.reason, hint.facts) == (reasons.AllCaught(1), present("slate"))


def test_rearranging_letters_places_them():
    rows = WORD_CODE.rows("ample", ["angel", "angle"])
    hint = next_fact(rows, {}, [])
    assert hint.reason == reasons.Rearranged(1, 2, positions=(3, 4), greens=2)
    assert hint.facts[:2] == (at("l", 3), at("e", 4))


def test_secret_word_skips_what_the_colours_show():
    assert next_fact(SECRET_WORD.rows("plant", ["stare"]), {}, []) is None


def test_secret_word_places_a_yellow_with_one_place_left():
    hint = next_fact(SECRET_WORD.rows("plant", ["plate"]), {}, [])
    assert hint.facts == (at("t", 4),)
    known = (at("p", 0), at("l", 1), at("a", 2), elsewhere("t", 3))
    assert hint.reason == reasons.OnePlaceLeft("t", known=known)


def test_the_review_gives_each_fact_to_the_row_that_proved_it():
    found = new_facts(PLANT, [fitting(PLANT[: n + 1]) for n in range(6)])
    assert [row.logic for row in found[:4]] == [
        (),
        (at("a", 2), *absent("o")),
        absent("hrde"),
        (elsewhere("t", 1), *absent("fums")),
    ]
    assert at("t", 4) in [fact for row in found[:4] for fact in row.dictionary]
    assert at("t", 4) in found[5].logic
    assert found[5].dictionary == ()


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


def test_yellow_may_mark_a_letter_known_to_be_in_but_not_yet_placed():
    assert wrong_notes("least", ["slate", "least"], noted("yyyyy")) == []


def test_the_easy_level_is_not_told_that_a_letter_occurs_once():
    rows, easy = WORD_CODE.rows("plant", ["llama"]), ["plant", "black", "moist"]
    told = set()
    while hint := next_fact(rows, {}, easy[:2], answers=easy, told=told):
        told.update(hint.facts)
    assert at("l", 1) in told
    assert FactKind.ONCE not in {fact.kind for fact in told}
