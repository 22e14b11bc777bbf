"""A place stays with its person: restore links, shared computers and signing in."""

import re

import pytest
from django.utils import timezone

from games.dictionaries import editions
from games.groups import links
from games.models import Game, Grade, LessonDone, Member, Player, Puzzle
from games.puzzles import deals
from games.refusals import Conflict
from tests.groups.people import Person


def test_a_restore_link_moves_the_place_once_and_nothing_else(teacher, ann):
    own, played = ann.win_in(3), ann.solve(2)
    ann.post(Person().make(nickname="Elsewhere").link, {"nickname": "Annie"})
    link, laptop = teacher.restore_link(ann), Person()
    assert "Continue as <bdi>Ann" in laptop.get(link).text
    laptop.link = laptop.post(link).url
    assert laptop.standings() == [("Ann", 1, "2.00")]
    data = laptop.get("/accounts/download/").json()
    assert len(data["groups"]) == 1
    assert [game["id"] for game in data["games"]] == [str(played.pk)]
    assert "Join the group" in ann.page
    assert ann.get(own.get_absolute_url()).status_code == 200
    assert Person().post(link).status_code == 404


def test_a_restore_link_expires(teacher, ann):
    link = teacher.restore_link(ann)
    Member.objects.update(restore_until=timezone.now())
    assert Person().post(link).status_code == 404


def test_a_restore_link_in_the_members_own_browser_leads_to_the_group(teacher, ann):
    assert ann.post(teacher.restore_link(ann)).url == ann.link


def test_the_next_pupil_leaves_the_last_ones_place_and_restores_their_own(teacher, ann, bob):
    game, link = ann.solve(2), teacher.restore_link(bob)
    assert ann.post(link).status_code == 409
    left = ann.post(link.replace("restore", "forget"))
    assert (left.url, left["Clear-Site-Data"]) == (link, '"storage"')
    ann.post(link)
    assert re.search(r'data-member="Bob"[^>]* aria-current', ann.page)
    assert ann.get(game.get_absolute_url()).status_code == 404
    assert ann.standings()[0] == ("Ann", 1, "2.00")


@pytest.mark.parametrize(
    ("who", "name"),
    [
        ("another class", "Cy"),
        ("left", "Cy"),
        ("removed", "Cy"),
        ("account", "ada@example.org"),
        ("own games", "A guest"),
    ],
)
def test_a_restore_link_names_who_is_there_and_adds_nothing_to_them(teacher, ann, user, who, name):
    there = Person()
    if who == "account":
        there.sign_in(user)
    elif who == "own games":
        there.play(["stare"])
    else:
        there.join(Person().make() if who == "another class" else teacher, "Cy")
    if who == "left":
        there.post(f"{there.link}leave/")
    elif who == "removed":
        teacher.do("remove", there)
    link, before = teacher.restore_link(ann), set(Member.objects.values_list("pk", "player"))
    theirs = Player.objects.latest("pk").pk

    assert f">{name}</bdi>" in there.get(link).text
    assert there.post(link).status_code == 409
    with pytest.raises(Conflict):
        links.restore(player_id=theirs, token=link.split("/")[2])
    assert set(Member.objects.values_list("pk", "player")) == before

    there.post(link.replace("restore", "forget"), {"sure": "yes"})
    assert there.post(link).url == ann.link
    data = there.get("/accounts/download/").json()
    assert (data["account"], data["games"]) == (None, [])
    assert [place["nickname"] for place in data["groups"]] == ["Ann"]


def test_no_link_takes_a_place_out_of_an_account(teacher, ann, user):
    link, laptop = teacher.restore_link(ann), Person()
    ann.sign_in(user)
    assert f"/accounts/login/?next={link}" in laptop.get(link).text
    assert laptop.post(link).status_code == 409
    with pytest.raises(Conflict):
        links.restore(player_id=Player.objects.create().pk, token=link.split("/")[2])
    assert Member.objects.get(nickname="Ann").player.user == user
    assert teacher.do("restore", ann).status_code == 409
    page = teacher.get(ann.controls).text
    assert ("Ask them to sign in" in page, "Make the link" in page, link in page) == (
        True,
        False,
        False,
    )
    assert laptop.sign_in(user).post(link).url == ann.link


def test_the_join_form_offers_signing_in(teacher, user):
    offer = f"/accounts/login/?next={teacher.link}"
    assert offer in Person().get(teacher.link).text
    teacher.do("configure", name="Closed")
    assert offer in Person().get(teacher.link).text
    assert offer not in Person().sign_in(user).get(teacher.link).text


def keep_a_puzzle(person):
    lexicon, player_id = editions.current("en"), Member.objects.get(nickname="Ann").player_id
    Puzzle.objects.create(edition_id=lexicon.digest, grade="easy", secret="plant", words="stare")
    deals.keep_puzzles(player_id=player_id, lexicon=lexicon, wanted={Grade.EASY: 1}, pay=int)


def a_challenge(person):
    return person.post("/challenges/new/", {"word": "plant"}).url


WOULD_BE_LOST = {
    "a finished game": lambda ann: ann.win_in(1),
    "a saved game": lambda ann: ann.play(["stare"]),
    "a challenge made": a_challenge,
    "a challenge begun": lambda ann: ann.post(a_challenge(Person())),
    "a puzzle": lambda ann: (keep_a_puzzle(ann), ann.post(Puzzle.objects.get().get_absolute_url())),
    "a lesson": lambda ann: LessonDone.objects.create(player=Player.objects.latest("pk")),
    "a group that was left": lambda ann: (ann.solve(1), ann.post(f"{ann.link}leave/")),
    "a group that is hosted": lambda ann: ann.make(),
}


@pytest.mark.parametrize("has", WOULD_BE_LOST)
def test_leaving_a_computer_asks_first_if_something_would_be_lost(ann, has):
    WOULD_BE_LOST[has](ann)
    assert "notice warning" in ann.post(f"{ann.link}forget/").text
    assert ann.get("/accounts/download/").json()["groups"]
    ann.post(f"{ann.link}forget/", {"sure": "yes"})
    assert "Join the group" in ann.page


def test_leaving_a_computer_is_one_tap_if_nothing_would_be_lost(ann, bob, user):
    ann.solve(1)
    ann.start()
    keep_a_puzzle(ann)
    bob.sign_in(user).win_in(1)
    for each in (ann, bob):
        each.post(f"{ann.link}forget/")
        assert "Join the group" in each.page


@pytest.mark.parametrize("guest_won", [True, False])
def test_signing_in_keeps_a_won_game_before_an_earlier_unfinished_one(ann, bob, user, guest_won):
    ann.sign_in(user)
    begun, winner = (ann, bob) if guest_won else (bob, ann)
    begun.guess(begun.next_game(), "stare")
    won = winner.solve(3)
    assert bob.sign_in(user).standings() == [("Ann", 1, "3.00")]
    assert 'data-status="won"' in ann.board(won)
    assert Game.objects.filter(player__user=user).count() == 2
    assert ann.next_game().secret == "zorro"


def test_signing_in_shows_nothing_of_a_word_that_both_have_under_way(ann, bob, user):
    game = ann.sign_in(user).next_game()
    ann.guess(game, "stare")
    bob.guess(bob.next_game(), "store")
    assert bob.sign_in(user).next_game() == game == Game.objects.get()


def test_let_back_in_lets_that_member_in_once_though_joining_is_closed(teacher, ann, bob):
    bob.post(f"{bob.link}leave/")
    teacher.do("remove", ann)
    teacher.do("configure", name="Closed")
    teacher.do("let-back", which=Member.objects.get(nickname="Ann").pk)
    assert "Join the group" in ann.page
    assert ann.join(teacher, "Ann").standings() == [("Ann", 0, "–")]
    ann.post(f"{ann.link}leave/")
    for other in (ann, bob, Person()):
        assert other.post(teacher.link, {"nickname": "Late"}).status_code == 422
