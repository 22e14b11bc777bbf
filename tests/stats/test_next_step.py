"""The start screen marks one next step for a returning player."""

import re

from games.engine.topics import Topic
from games.learning.done import finish_lesson
from tests.groups.people import Person
from tests.rated import add_rated


def step(visitor):
    """The text of what is marked."""
    [marked] = re.findall(r"(?s) data-next[ >].*?</(?:a|button)>", visitor.get("/").text)
    return " ".join(re.sub(r"<.*?>", " ", marked.partition(">")[2]).split())


def test_a_newcomer_has_the_lessons_and_one_choice_of_level(player):
    page = player.get("/").text
    assert "data-offer" in page
    assert "data-next" not in page
    assert "data-rating" not in page
    assert re.findall(r'name="level" value="(\w+)"', page) == ["easy", "standard", "hard"]


def test_lessons_come_before_a_first_win_and_go_on_once_begun(player):
    game = player.play(["stare"])
    player.give_up(game)
    assert step(player) == "Lesson: A row that is all grey"
    player.win_in(3)
    assert step(player) == "Try one"
    finish_lesson(player_id=game.player_id, topic=Topic.NO_HITS)
    assert step(player) == "Lesson: Changing one letter"


def test_a_weak_kind_brings_its_lesson_and_then_its_puzzles(player):
    player_id = player.win_in(3).player_id
    add_rated(player_id, [("repeats", False)] * 6)
    assert 'data-rating="820"' in player.get("/").text
    assert step(player) == "Lesson: Repeated letters"
    finish_lesson(player_id=player_id, topic=Topic.REPEATS)
    assert step(player) == "Practise: Repeated letters"


def test_what_is_unfinished_comes_first_and_what_others_wait_for_before_that(english):
    ada, host = Person(), Person()
    add_rated(ada.win_in(3).player_id, [("counting", True)] * 30)
    assert step(ada) == "Start a run"
    ada.play(["stare"], "secret-word")
    assert step(ada) == "Continue 1 of 6 guesses used"
    host.make("plant")
    ada.join(host, "Ada")
    assert step(ada) == "Owls 1 word waiting"
    match = {"nickname": "Ada", "game": "word-code", "format": "race", "opponent": "novice"}
    ada.post("/matches/new/", match, follow=True)
    assert step(ada) == "Back to the match"
