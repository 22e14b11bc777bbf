"""Nicknames that are made up or approved, and putting a pupil back."""

import json
import re

import pytest
from django.utils import timezone

from accounts import removal
from games.groups import naming
from games.groups.room import door
from games.models import Arrival, Group, Member
from tests.groups.people import Person, Screen
from tests.groups.test_room import hooks, press, wall


def answer(host, how, *arrivals):
    return press(host, f"{how}:{','.join(str(each.pk) for each in arrivals)}")


def ask(host, nickname, person=None):
    person = person or Person()
    person.link = host.link
    return person, person.post(f"{host.link}back/", {"nickname": nickname})


def pupils():
    return sorted(Member.objects.filter(is_host=False).values_list("nickname", flat=True))


def test_a_made_up_nickname_ignores_what_is_sent_and_outlasts_leaving(teacher):
    press(teacher, "naming", naming="made-up")
    assert 'name="nickname"' not in Person().get(teacher.link).text
    pupil = Person().join(teacher, "Rude")
    [given] = pupils()
    pupil.post(f"{pupil.link}leave/")
    press(teacher, "naming", naming="typed")
    pupil.join(teacher, "Rude")
    assert pupils() == [given] != ["Rude"]


def test_made_up_nicknames_never_run_out_and_are_no_word_of_the_lesson(teacher):
    teacher.new_round("otter\npanda")
    group, given = Group.objects.get(), []
    for _each in range(40):
        given.append(naming.made_up(group, given))
    assert len(set(given)) == 40
    assert not re.search("Otter|Panda", " ".join(given))
    assert sum(name.endswith(" 2") for name in given) == 6


def test_an_unapproved_nickname_is_shown_only_to_a_host_who_asks(teacher, ann):
    press(teacher, "naming", naming="approved")
    press(teacher, "put-up")
    pupil = Person().join(teacher, "Smelly")
    waiting = Screen(pupil.page)
    shown = [wall(teacher), teacher.all_news("wall/"), teacher.page, ann.all_news("lobby/")]
    assert not any("Smelly" in page for page in [*shown, Person().get(f"{ann.link}back/").text])
    assert (hooks("arrival", wall(teacher, "?names")), pupil.next_game()) == (["Smelly"], None)
    first = Arrival.objects.get()
    assert answer(ann, "admit", first).status_code == 403
    answer(teacher, "refuse", first)
    assert "data-follow" in pupil.catch_up(waiting)["onward"]
    assert "did not accept" in pupil.page
    pupil.join(teacher, "Sam")
    answer(teacher, "admit", first)  # The host has not read the new one.
    assert pupils() == ["Ann"]
    Person().join(teacher, "Tom")
    assert Person().post(teacher.link, {"nickname": "TOM"}).status_code == 422
    answer(teacher, "admit", *Arrival.objects.all())
    assert (pupils(), Arrival.objects.count()) == (["Ann", "Sam", "Tom"], 0)


def test_coming_back_under_another_nickname_needs_approval_again(teacher, ann):
    press(teacher, "naming", naming="approved")
    ann.post(f"{ann.link}leave/")
    ann.join(teacher, "Smelly")
    assert not Member.objects.present().filter(is_host=False)
    ann.join(teacher, "Ann")
    assert (Member.objects.present().count(), Arrival.objects.count()) == (2, 0)


def test_a_request_follows_a_sign_in_is_in_the_download_and_expires(teacher, user):
    press(teacher, "naming", naming="approved")
    pupil = Person().join(teacher, "Ada").sign_in(user)
    assert Arrival.objects.get().player.user == user
    [asked] = json.loads(pupil.get("/accounts/download/").getvalue())["requests_to_join"]
    assert (asked["name"], asked["nickname"]) == ("Owls", "Ada")
    Arrival.objects.update(until=timezone.now())
    assert hooks("arrival", wall(teacher, "?names")) == []
    removal.prune()
    assert not Arrival.objects.exists()


def test_only_so_many_wait(teacher, monkeypatch):
    monkeypatch.setattr(door, "NUMBERS", range(10, 11))
    press(teacher, "naming", naming="approved")
    Person().join(teacher, "Ann")
    assert "Too many people" in Person().post(teacher.link, {"nickname": "Bob"}).text


def test_the_host_puts_back_the_one_whose_number_they_read(teacher, ann):
    ann.solve(2)
    game = ann.next_game()
    assert "Continue as <bdi>Ann" in Person().post(teacher.link, {"nickname": "ann"}).text
    (wiped, _), (impostor, _) = ask(teacher, "ann"), ask(teacher, "Ann")
    assert (wiped.next_game(), hooks("arrival", wall(teacher))) == (None, ["Ann", "Ann"])
    number = re.search(r"data-ticket>(\d+)", wiped.page)[1]
    everyone = list(Arrival.objects.all())
    answer(teacher, "admit", Arrival.objects.get(number=number))
    answer(teacher, "admit", *everyone)
    assert (wiped.next_game(), impostor.next_game(), ann.next_game()) == (game, None, None)


def test_names_are_offered_only_while_the_code_is_open(teacher, ann):
    assert "Ann" not in Person().get(f"{ann.link}back/").text
    Group.objects.update(takes_members=False)
    ask(teacher, "Ann")
    assert not Arrival.objects.exists()
    press(teacher, "open-code")
    offered = re.findall(r'name="nickname" value="(.*?)"', Person().get(f"{ann.link}back/").text)
    assert offered == ["Ann"]
    wiped, _ = ask(teacher, "Ann")
    answer(teacher, "admit", Arrival.objects.get())
    assert wiped.next_game().secret == "plant"


def test_no_host_and_no_account_can_be_asked_for_nor_a_used_browser_filled(teacher, ann, bob, user):
    ann.sign_in(user)
    assert "in an account" in ask(teacher, "Ann")[1].text
    assert "No member has" in ask(teacher, "Teacher")[1].text
    assert "already has a player" in ask(teacher, "Bob", Person().make(nickname="Cy"))[1].text
    assert not Arrival.objects.exists()


@pytest.mark.parametrize("meanwhile", ["signs in", "is host", "is removed", "plays", "leaves"])
def test_a_request_is_checked_again_when_it_is_answered(teacher, ann, user, meanwhile):
    asker, _ = ask(teacher, "Ann")
    arrival, host = Arrival.objects.get(), teacher
    match meanwhile:
        case "signs in":
            ann.sign_in(user)
        case "is host":
            teacher.do("hand-over", ann)
            host = ann
        case "is removed":
            teacher.do("remove", ann)
        case "plays":
            asker.win_in(1)
        case "leaves":
            asker.post(f"{asker.link}forget/")
    answer(host, "admit", arrival)
    assert Member.objects.get(nickname="Ann").player_id != arrival.player_id
    assert hooks("arrival", wall(host)) == []
