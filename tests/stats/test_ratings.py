import re

from games.models import Game
from games.stats.rating_chart import RatingChart
from tests.playing import Visitor
from tests.puzzling import small_dictionary
from tests.rated import add_rated

SOUND = [("counting", True)] * 6


def page_after(player, results):
    add_rated(player.start().player_id, results)
    return player.get("/stats/").text


def test_the_chart_has_each_rating_and_no_weakness_is_made_up(player, stranger):
    page = page_after(player, [("counting", True), ("repeats", False), ("counting", True)])
    assert 'data-rating="1010"' in page
    assert "data-ratings>1000, 1020, 990, 1010<" in page
    assert "Your rating over 3 puzzles" in page
    assert re.findall(r"<text.*?>(\d+)<", page) == ["1100", "900"]
    assert "None stands out" in page
    assert "data-rating" not in stranger.get("/stats/").text


def test_the_line_is_drawn_to_its_scale():
    assert RatingChart([900, 1000, 1100], 900, 1100).paths.line == "M12.0 100L54.5 50L97.0 0"


def test_the_weakest_kind_leads_to_its_lesson_and_to_puzzles_of_that_kind(db):
    small_dictionary()
    player = Visitor()
    page = page_after(player, SOUND + [("repeats", False)] * 5 + [("repeats", True)])
    part = re.search(r'(?s)data-weakest="repeats".*?</form>', page)[0]
    assert "Repeated letters" in part
    assert "Solved: 1 of 6" in part
    assert 'href="/learn/repeats/"' in part
    action, kind = re.search(r'(?s)action="(.*?)".*name="kind" value="(.*?)"', part).groups()
    board = player.post(action, {"kind": kind}).url
    assert Game.objects.get(pk=board.split("/")[2]).deal.puzzle.reasoning == "repeats"
