from collections import Counter

import pytest

from games.dictionaries import editions
from games.engine import ladder, puzzles
from games.models import Grade, Player, Puzzle, Role, Word
from games.puzzles import deals, supply
from games.puzzles.supply import Sort
from games.refusals import Unavailable
from tests.playing import make_dictionary
from tests.puzzling import answers, small_dictionary, stock, strings_that_fit

STARTER = """\
 400 easy counting hound prime pound hired
 950 easy repeats brick shady brisk black
1000 easy counting stock flung flock stung
2550 expert supposing value dying vague vinyl
"""


@pytest.fixture
def dictionary(db, settings, tmp_path, monkeypatch):
    words = {*answers("en")[0][::15], *STARTER.split()}
    settings.WORDS_DIR = tmp_path
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "starter-puzzles.txt").write_text(STARTER)
    monkeypatch.setattr(supply, "_failed_at", {})
    return make_dictionary("en", "English", answers={w for w in words if len(w) == 5})


@pytest.fixture
def me(db):
    return Player.objects.create().pk


def near(player_id, rating, **wanted):
    puzzle = supply.near(editions.current("en"), player_id, rating, **wanted)
    return puzzle and puzzle.secret


def see(player_id, secret):
    puzzle = Puzzle.objects.get(edition=editions.current("en").digest, secret=secret)
    deals.take_puzzle(player_id=player_id, puzzle=puzzle)


def test_a_new_site_deals_its_starter_puzzles_by_rating_and_kind(dictionary, me):
    assert [near(me, rating) for rating in (0, 2000, 9000)] == ["hound", "value", "value"]
    assert {near(me, 975) for _ in range(25)} == {"brick", "stock"}
    assert near(me, 400, reasoning="repeats") == "brick"
    assert near(me, 400, reasoning="comparing") is None
    see(me, "value")
    assert (near(me, 9000) in {"brick", "stock"}, near(None, 9000)) == (True, "value")
    assert Puzzle.objects.count() == 4


def test_a_grade_deals_neither_the_gentle_nor_the_hardest(dictionary, me):
    dealt = {grade: supply.of_grade(editions.current("en"), me, grade) for grade in Grade}
    assert {each.secret for each in dealt[Grade.EASY]} == {"brick", "stock"}
    assert not dealt[Grade.EXPERT]


def test_an_edit_keeps_ratings_and_what_was_seen_and_drops_a_removed_word(dictionary, me):
    near(me, 400), see(me, "hound")
    Puzzle.objects.filter(secret="value").update(rating=1500)
    with editions.editing(dictionary):
        Word.objects.filter(text="flung").update(role=Role.REMOVED)
    assert (near(me, 400), near(None, 400)) == ("brick", "hound")
    kept = Puzzle.objects.filter(edition=editions.current("en").digest)
    assert dict(kept.values_list("secret", "rating")) == {"hound": 400, "brick": 950, "value": 1500}


def test_a_puzzle_of_the_last_release_is_assessed_ahead_and_then_dealt(dictionary, me, monkeypatch):
    monkeypatch.setattr(supply, "MOST_STORED", 0)
    [old] = stock("medium")
    Puzzle.objects.update(reasoning="", rating=1340, first_rating=1300)
    assert near(me, 1340) != "labor"
    lexicon = editions.current("en")
    assert [supply.add_one(lexicon, me) for _ in range(2)] == [True, False]
    old.refresh_from_db()
    assert (old.first_rating, old.reasoning) == ladder.assess(old.rows, puzzles.solve(old.rows))
    assert old.rating == old.first_rating + 40
    assert near(me, old.rating) == "labor"


def test_the_work_ahead_makes_what_the_player_is_shortest_of(dictionary, me):
    lexicon = editions.current("en")
    lacking = supply.lacking(lexicon, me, 800)
    assert next(iter(lacking)) == Sort(800)
    assert (lacking[Sort(900)], lacking[Sort(grade="easy")]) == (3, supply.OF_A_GRADE - 2)
    assert supply.add_one(lexicon, me, 800)
    assert supply.lacking(lexicon, me, 800)[Sort(800)] == lacking[Sort(800)] - 1
    assert strings_that_fit(Puzzle.objects.latest("pk").rows) == 1


def test_a_new_dictionary_has_a_puzzle_made_for_its_first_player(db, me):
    small_dictionary()
    assert near(me, 500) is None
    supply.make_near(editions.current("en"), me, 500)
    assert near(me, 500)


def test_a_search_that_failed_is_refused_and_not_repeated(dictionary, me, monkeypatch):
    tries, lexicon = Counter(), editions.current("en")
    monkeypatch.setattr(ladder, "attempt", lambda *_, **__: tries.update(["made"]))
    for _ in range(2):
        with pytest.raises(Unavailable):
            supply.make_of_grade(lexicon, me, Grade.HARD)
    assert tries["made"] == puzzles.MOST_ATTEMPTS
    assert Sort(grade="hard") not in supply.lacking(lexicon, me)
