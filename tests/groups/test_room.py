"""The wall: its code, the common start, the clock and the results."""

import html
import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.models import Group, Round
from tests.groups.people import Person, Screen


def press(host, do, **fields):
    return host.post(f"{host.link}wall/", {"do": do, "round": 1, **fields})


def wall(host, query=""):
    return host.get(f"{host.link}wall/{query}").text


def hooks(name, page):
    return [html.unescape(each) for each in re.findall(rf'data-{name}="(.*?)"', page)]


def pass_time(**amount):
    gone = timedelta(**amount)
    Round.objects.update(starts_at=F("starts_at") - gone, ends_at=F("ends_at") - gone)
    Group.objects.update(code_until=F("code_until") - gone)


def test_the_code_works_only_while_the_host_has_it_open(teacher):
    assert hooks("code", wall(teacher)) == []
    press(teacher, "put-up")
    [code] = hooks("code", wall(teacher))
    assert Person().post("/join/", {"code": code.lower()}).url == teacher.link
    press(teacher, "close-code")
    teacher.all_news("wall/")
    assert Person().post("/join/", {"code": code}).status_code == 422
    press(teacher, "open-code")
    [code] = hooks("code", wall(teacher))
    teacher.do("replace-link")
    assert Person().post("/join/", {"code": code}).status_code == 422


def test_pupils_wait_for_the_start_and_a_latecomer_plays_at_once(teacher, ann):
    press(teacher, "put-up")
    assert ann.next_game() is None
    lobby = Screen(ann.get(ann.link, follow=True).text)
    on_the_wall = Screen(wall(teacher))
    Person().join(teacher, "<b>Bob")
    assert hooks("member", ann.catch_up(lobby)["seats"]) == ["Ann", "<b>Bob"]
    sent = str(teacher.catch_up(on_the_wall))
    assert (hooks("member", sent), "<b>Bob" in sent) == (["<b>Bob"], False)
    assert press(ann, "start").status_code == 403
    press(teacher, "start")
    assert "data-follow" in ann.catch_up(lobby)["onward"]
    assert ann.next_game().secret == Person().join(teacher, "Cy").next_game().secret == "plant"


def test_a_round_that_is_begun_is_not_held(teacher, ann, bob):
    ann.next_game()
    press(teacher, "put-up")
    assert (hooks("phase", wall(teacher)), bob.next_game().secret) == (["playing"], "plant")


def test_the_hold_and_the_code_last_while_the_wall_is_open_and_then_lapse(teacher, ann):
    press(teacher, "put-up")
    code = hooks("code", wall(teacher))
    for _twice in range(2):
        pass_time(minutes=40)
        teacher.all_news("wall/")
    assert (ann.next_game(), hooks("code", wall(teacher))) == (None, code)
    pass_time(minutes=61)
    assert (ann.next_game().secret, hooks("code", wall(teacher))) == ("plant", [])


def test_a_round_made_from_the_wall_waits_and_any_other_does_not(teacher, ann):
    press(teacher, "put-up")
    teacher.new_round("horse")
    assert ann.solve(1).secret == "horse"
    made = teacher.post(f"{teacher.link}rounds/new/?wall", {"words": "mouse"})
    assert (made.url, ann.next_game()) == (f"{teacher.link}wall/", None)


def test_the_clock_runs_out_and_the_host_can_let_the_round_go_on(teacher, ann, bob):
    press(teacher, "put-up")
    assert press(teacher, "start", minutes=7).status_code == 400
    press(teacher, "start", minutes=2)
    press(teacher, "start", minutes=45)
    assert 100 < int(hooks("seconds", wall(teacher))[0]) <= 120
    ann.guess(ann.next_game(), "cramp")
    pass_time(minutes=2)
    assert (hooks("phase", wall(teacher)), bob.next_game()) == (["last-words"], None)
    pass_time(minutes=1)
    press(teacher, "look")
    assert ann.standings()[0][:2] == ("Ann", 1)
    assert (hooks("phase", wall(teacher)), "data-podium" in wall(teacher)) == (["over"], False)
    press(teacher, "clock")
    assert bob.next_game().secret == "plant"


def test_finishing_cannot_be_put_off_by_a_second_tap(teacher, ann):
    ann.guess(ann.next_game(), "cramp")
    press(teacher, "finish")
    assert hooks("phase", wall(teacher)) == ["last-words"]
    press(teacher, "finish-now")
    press(teacher, "finish")
    assert Round.objects.get().ends_at < timezone.now() - timedelta(seconds=59)
    assert hooks("phase", wall(teacher)) == ["over"]


@pytest.mark.parametrize("hides_ranking", [False, True])
def test_the_end_is_a_podium_or_the_total_and_never_a_word(teacher, ann, bob, hides_ranking):
    Group.objects.update(hides_ranking=hides_ranking)
    Round.objects.update(in_points=True)
    Person().join(teacher, "Cy")
    ann.solve(3)
    bob.solve(1, 1)
    during = wall(teacher)
    assert "3 of 9 played" in during
    assert ("2 of 3 played" in during) != hides_ranking
    press(teacher, "finish")
    after = wall(teacher)
    assert hooks("member", after) == ([] if hides_ranking else ["Bob", "Ann"])
    assert (hooks("total", after), "<dd>28</dd>" in after) == (["3"], True)
    assert not re.search("(?i)plant|zorro|it grows", during + after + teacher.all_news("wall/"))


def test_a_board_hears_of_the_clock_and_of_a_new_common_start_but_of_no_word(english):
    host = Person().make("cell - a unit of life")
    pupil = Person().join(host, "Ann")
    board = pupil.next_game().get_absolute_url()
    screen = Screen(pupil.get(board).text)
    assert pupil.catch_up(screen) == {"clock": '<span id="clock" data-left=""></span>'}
    press(host, "clock", minutes=5)
    assert 290 < int(hooks("left", pupil.catch_up(screen)["clock"])[0]) <= 300
    host.new_round("osmosis - water moves")
    assert pupil.catch_up(screen) == {}  # Homework takes nobody from their board.
    press(host, "put-up")
    assert f"{host.link}lobby/" in pupil.catch_up(screen)["next-round"]
    press(host, "start", round=2)
    [sent] = pupil.catch_up(screen).values()
    assert "data-follow" in sent
    assert "osmosis" not in sent
    # Someone who goes back to an older board may stay there.
    assert "next-round" not in pupil.catch_up(Screen(pupil.get(board).text))


def test_a_family_board_holds_no_stream(english):
    member = Person().join(Person().make(), "Mum")
    assert "data-news" not in member.get(member.next_game().get_absolute_url()).text
