import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games import sharing
from games.models import Group, Usage
from tests.groups.people import Person, Screen
from tests.matches.rivals import Rival, race

pytestmark = pytest.mark.usefixtures("english")


def code_of(host):
    return re.search(r'data-code="(\w{6})"', host.page)[1]


def test_people_appear_in_the_lobby_and_a_nickname_is_remembered():
    ann = Rival().make("Ann")
    screen = Screen(ann.page)
    assert ann.offers() == ["computer"]
    assert Rival().post(ann.link, {"nickname": "ANN"}).status_code == 422
    Rival().join(ann, "<Bob>")
    assert 'data-member="&lt;Bob&gt;"' in ann.catch_up(screen)["seats"]
    assert ann.offers() == ["start"]
    assert 'value="Ann"' in ann.get("/matches/new/").text


def test_the_field_takes_a_code_in_any_case_and_spacing_or_a_link():
    ann = Rival().make()
    code, group = code_of(ann), Person().make()
    for typed, link in {
        code: ann.link,
        f" {code[:3].lower()} - {code[3:]}\n": ann.link,
        f"Play me! https://elsewhere.example{ann.link[:-1]}.": ann.link,
        f"http://192.168.1.9:8000{group.link}": group.link,
    }.items():
        assert Rival().post("/join/", {"code": typed}).url == link
    for typed in ("", "https://elsewhere.example/", "\0", f"{code}A"):
        assert Rival().post("/join/", {"code": typed}).status_code == 422


def test_a_code_expires_unless_its_lobby_is_open():
    ann = Rival().make()
    code, screen = code_of(ann), Screen(ann.page)
    Group.objects.update(code_until=timezone.now() + timedelta(minutes=1))
    ann.catch_up(screen)
    assert Group.objects.get(code=code).code_until > timezone.now() + timedelta(minutes=50)
    Group.objects.update(code_until=timezone.now())
    assert "expired" in Rival().post("/join/", {"code": code}).text
    assert code_of(ann) != code


def test_guessing_is_stopped_and_one_pupil_cannot_lock_the_class_out(settings):
    settings.RATE_LIMIT_FACTOR = 1
    code = code_of(Rival().make())

    def tries(browser, typed, times=1):
        pupil = Rival()
        pupil.cookies["csrftoken"] = f"{browser:032}"
        return [pupil.post("/join/", {"code": typed}).status_code for _ in range(times)]

    assert tries(0, "XXXXXX", 25) == [422] * 20 + [429] * 5
    assert tries(0, code) == [429]
    assert tries(1, code, 25) == [302] * 25
    Usage.objects.filter(key__startswith="codes-address").update(spent=300)
    assert tries(2, "XXXXXX") + tries(3, code) == [429, 429]


def test_a_full_begun_finished_or_expired_match_says_so():
    def told(host):
        assert Rival().post(host.link, {"nickname": "Zed"}).status_code == 409
        return re.search(r"data-message>(.*?)<", Rival().get(host.link).text)[1]

    for seats, format in ((2, "swap"), (8, "race")):
        host = Rival().make(format=format)
        for number in range(seats - 1):
            Rival().join(host, f"P{number + 2}")
        assert told(host) == "This match is full."
    Group.objects.update(created_at=timezone.now() - timedelta(days=2))
    assert told(host) == "This match has expired."
    ann, bob = race("Ann", "Bob")
    assert told(ann) == "This match has already begun."
    ann.solve(1)
    bob.solve(1)
    assert told(ann) == "This match is over."


def test_on_a_closed_site_a_code_admits(settings):
    code = code_of(ann := Rival().make())
    settings.ACCESS = "invite"
    bob = Rival()
    assert bob.post("/join/", {"code": "XXXXXX"}).status_code == 422
    assert "/join/" in (refused := bob.get("/")).text
    assert refused.status_code == 403
    assert 'name="nickname"' in bob.post("/join/", {"code": code}, follow=True).text
    assert "data-code" in bob.join(ann, "Bob").page
    assert bob.get("/").status_code == 200


@pytest.mark.parametrize(
    ("listening", "allowed", "asked", "origin"),
    [
        (["127.0.0.1", "192.168.1.9"], ["*"], "127.0.0.1:8000", "http://192.168.1.9:8000"),
        (["127.0.0.1", "192.168.1.9"], ["*"], "localhost:8000", "http://192.168.1.9:8000"),
        (["127.0.0.1", "192.168.1.9"], ["*"], "10.0.0.2:8000", "http://10.0.0.2:8000"),
        (["192.168.1.9"], ["pi.local", "localhost"], "localhost:8000", "http://pi.local:8000"),
        (["127.0.0.1"], ["localhost"], "localhost:8000", "http://localhost:8000"),
    ],
)
def test_links_and_qr_codes_name_an_address_that_the_room_can_reach(
    settings, monkeypatch, listening, allowed, asked, origin
):
    match, group = Rival().make(), Person().make()
    challenge = group.post("/challenges/new/", {"word": "plant"}).url
    settings.ALLOWED_HOSTS = allowed
    monkeypatch.setattr(sharing, "network_addresses", [f"http://{at}:8000/" for at in listening])
    for who, link, picture in [
        (match, match.link, match.link),
        (group, group.link, f"{group.link}code.svg"),
        (group, challenge, challenge),
    ]:
        assert f'value="{origin}{link}"' in who.get(link, headers={"host": asked}).text
        assert sharing.qr_code(origin + link) in who.get(picture, headers={"host": asked}).text
