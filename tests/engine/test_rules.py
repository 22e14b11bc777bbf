from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.alphabets import A_TO_Z, known, named
from games.engine.rules import LONGEST, SECRET_WORD, SHORTEST, WORD_CODE, Row, score


@st.composite
def pairs(draw):
    """Of any length, and of four letters of some alphabet, so that most words repeat one."""
    letters = known(draw(st.sampled_from(["en", "sv", "el", "he"]))).letters[-4:]
    length = draw(st.integers(SHORTEST, LONGEST))
    words = st.text(letters, min_size=length, max_size=length)
    return draw(words), draw(words)


@pytest.mark.parametrize(
    ("secret", "guess", "colours", "counts"),
    [
        ("plant", "taste", "yy---", (0, 2, 3)),
        ("beats", "seats", "-gggg", (4, 0, 1)),
        ("feast", "seats", "yggy-", (2, 2, 1)),
        ("those", "geese", "---gg", (2, 0, 3)),
        ("float", "balsa", "-yy--", (0, 2, 3)),
        ("crack", "trace", "-ggg-", (3, 0, 2)),
        ("franc", "trace", "-ggy-", (2, 1, 2)),
    ],
)
def test_the_worked_examples(secret, guess, colours, counts):
    assert SECRET_WORD.clue(secret, guess) == colours
    assert WORD_CODE.clue(secret, guess) == counts


def test_the_plant_game():
    rows = WORD_CODE.rows("plant", ["stare", "store", "horde", "fumes", "plain", "plant"])
    expected = [(1, 1, 3), (0, 1, 4), (0, 0, 5), (0, 0, 5), (3, 1, 1), (5, 0, 0)]
    assert [row.clue for row in rows] == expected
    assert len({WORD_CODE.clue(w, "plain") for w in ["await", "giant", "plait", "plant"]}) == 4


@given(pairs())
def test_counts_agree_with_masterminds_formula(pair):
    secret, guess = pair
    exact = sum(a == b for a, b in zip(secret, guess, strict=True))
    shared = (Counter(secret) & Counter(guess)).total()
    assert WORD_CODE.clue(secret, guess) == (exact, shared - exact, len(secret) - shared)


@given(pairs())
def test_the_nth_misplaced_copy_is_yellow_if_the_secret_has_n_spare(pair):
    secret, guess = pair
    misses = [i for i in range(len(secret)) if secret[i] != guess[i]]
    expected = ["g"] * len(secret)
    for i in misses:
        nth = sum(guess[j] == guess[i] for j in misses if j <= i)
        spare = sum(secret[j] == guess[i] for j in misses)
        expected[i] = "y" if nth <= spare else "-"
    assert score(secret, guess) == "".join(expected)


def test_misfits_names_the_rows_that_a_word_contradicts():
    rows = [Row("stare", (1, 1, 3)), Row("horde", (0, 0, 5))]
    assert WORD_CODE.misfits("giant", rows) == []
    assert WORD_CODE.misfits("toast", rows) == [1, 2]


@pytest.mark.parametrize(
    ("typed", "folding", "folded"),
    [
        ("ÉLÈVE", "plain", "eleve"),
        ("e\u0301le\u0300ve", "plain", "eleve"),
        ("Cœur", "plain", "coeur"),
        ("señor", "plain", "senor"),
        ("ĳzer", "plain", "ijzer"),
        ("Käse", "german", "kaese"),
        ("KA\u0308SE", "german", "kaese"),
        ("GROẞ", "german", "gross"),
        ("naïve", "german", "naive"),
    ],
)
def test_folding(typed, folding, folded):
    assert named(folding).fold(typed) == folded


@pytest.mark.parametrize("text", ["can't", "x-ray", "four", "слово", "12345", "ab cd"])
def test_only_five_plain_letters_make_a_word(text):
    assert not A_TO_Z.is_word(A_TO_Z.fold(text))
