"""Rows as people type them."""

from itertools import product

import pytest

from games.engine.notation import MOST_ROWS, RowError, format_row, is_possible, parse_rows
from games.engine.rules import RULES, SECRET_WORD, WORD_CODE, Counts, Row


@pytest.mark.parametrize("text", ["stare=1,1", "STARE=1,1,3", " Stare = 1, 1, 3 ", "stäre=1 1"])
def test_counts_are_read_however_they_are_typed(text):
    assert parse_rows(WORD_CODE, [text]) == [Row("stare", Counts(1, 1, 3))]


@pytest.mark.parametrize("text", ["trace=-ggy-", "TRACE=-GGY-", "trace=.ggy_", "trace=⬛🟩🟩🟨⬜"])
def test_colours_are_read_however_they_are_typed(text):
    assert parse_rows(SECRET_WORD, [text]) == [Row("trace", "-ggy-")]


def test_a_word_is_folded_by_its_languages_rule():
    assert parse_rows(WORD_CODE, ["KÄSE=0,0"], "german")[0].word == "kaese"


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_a_formatted_row_reads_back(rules):
    rows = rules.rows("float", ["balsa", "geese", "float"])
    assert parse_rows(rules, map(format_row, rows)) == rows


@pytest.mark.parametrize(
    ("rules", "text", "reason"),
    [
        (WORD_CODE, "stare", "format"),
        (WORD_CODE, "stare=1=1", "format"),
        (WORD_CODE, "stare=1," + "1" * 5000, "format"),
        (WORD_CODE, "star=1,1", "word"),
        (WORD_CODE, "st4re=1,1", "word"),
        (WORD_CODE, "stare=1", "counts"),
        (WORD_CODE, "stare=-1,1", "counts"),
        (WORD_CODE, "stare=²,1", "counts"),
        (WORD_CODE, "stare=-ggy-", "counts"),
        (WORD_CODE, "stare=3,3", "sum"),
        (WORD_CODE, "stare=1,1,1", "sum"),
        (WORD_CODE, "stare=1,1,0", "sum"),
        (WORD_CODE, "stare=4,1", "four-green-one-yellow"),
        (WORD_CODE, "mamma=0,5", "impossible"),
        (SECRET_WORD, "trace=1,1", "colours"),
        (SECRET_WORD, "trace=-ggy", "colours"),
        (SECRET_WORD, "trace=ggygg", "four-green-one-yellow"),
        (SECRET_WORD, "geese=--y--", "impossible"),
    ],
    ids=lambda value: str(getattr(value, "slug", value))[:24],
)
def test_a_bad_row_is_refused_with_its_number_and_the_reason(rules, text, reason):
    good = format_row(rules.rows("plant", ["fuzzy"])[0])
    with pytest.raises(RowError, match=r"^Row 2: \w") as refusal:
        parse_rows(rules, [good, text])
    assert (refusal.value.reason, refusal.value.rows) == (reason, (2,))


def test_no_row_may_follow_a_win():
    with pytest.raises(RowError, match="Row 2: the game was already won"):
        parse_rows(WORD_CODE, ["plant=5,0", "stare=1,1"])


def test_too_many_rows_are_refused():
    assert len(parse_rows(WORD_CODE, ["stare=0,0"] * MOST_ROWS)) == MOST_ROWS
    with pytest.raises(RowError, match=f"at most {MOST_ROWS} rows"):
        parse_rows(WORD_CODE, ["stare=0,0"] * (MOST_ROWS + 1))


def test_a_contradiction_names_all_its_rows():
    assert str(RowError("contradiction", [1, 3, 4])).startswith("Rows 1, 3 and 4: ")


@pytest.mark.parametrize("word", ["geese", "mamma", "aaaaa", "stare"])
def test_a_clue_is_possible_exactly_when_some_secret_gives_it(word):
    secrets = ["".join(letters) for letters in product({*word, "z"}, repeat=5)]
    colours = {"".join(each) for each in product("gy-", repeat=5)}
    counts = {Counts(g, y, 5 - g - y) for g in range(6) for y in range(6 - g)}
    for rules, clues in ((SECRET_WORD, colours), (WORD_CODE, counts)):
        possible = {clue for clue in clues if is_possible(Row(word, clue))}
        assert possible == {rules.clue(secret, word) for secret in secrets}
