import re
from datetime import timedelta

import pytest
import qrcode
from django.utils import timezone

from accounts import removal
from games.groups import limits, mine
from games.models import Game, Group, Member, Player
from tests.groups.people import Person


def test_one_form_makes_a_group_with_a_round_that_the_host_plays(english):
    host = Person().make()
    assert re.fullmatch(r"/g/[0-9a-f]{20}/", host.link)
    assert f'value="http://testserver{host.link}" readonly data-group-link' in host.page
    assert "An account keeps the group safe" in host.page
    host.solve(2, 3, 4)
    assert host.standings() == [("Host", 1, "3.00")]
    assert host.next_game() is None


def test_the_qr_code_is_the_link(teacher):
    code = qrcode.QRCode()
    code.add_data(f"http://testserver{teacher.link}")
    dark = {(x, y) for y, row in enumerate(code.get_matrix()) for x, on in enumerate(row) if on}
    drawn = re.findall(r"M(\d+) (\d+)h1v1", teacher.get(f"{teacher.link}code.svg").text)
    assert {(int(x), int(y)) for x, y in drawn} == dark


def test_looking_joins_nobody_and_shows_no_member(teacher):
    assert "Teacher" not in Person().get(teacher.link).text
    assert (Player.objects.count(), Member.objects.count()) == (1, 1)


@pytest.mark.parametrize("nickname", ["ANN", " ann ", "Ａnn", "A\u200dnn", "", "\u200d", "a@b.org"])
def test_a_nickname_is_needed_and_is_unique(ann, nickname):
    assert Person().post(ann.link, {"nickname": nickname}).status_code == 422
    assert Member.objects.count() == 2


def test_the_nickname_is_remembered_and_joining_twice_is_once(ann):
    assert ann.post(ann.link, {"nickname": "Other"}).url == ann.link
    for page in (Person().make().link, "/groups/new/"):
        assert 'name="nickname" value="Ann"' in ann.get(page).text


def test_the_start_screen_marks_words_that_wait(teacher, ann):
    assert "data-group" not in Person().get("/").text
    assert ("Owls" in teacher.get("/").text, "data-waiting" in teacher.get("/").text) == (
        True,
        False,
    )
    ann.solve(1)
    ann.next_game()
    page = ann.get("/").text
    assert ('data-waiting="2"' in page, ann.link in page) == (True, False)
    assert ann.get(re.search(r"/groups/\d+/", page)[0]).url == ann.link
    teacher.do("close-round", which=1)
    assert "data-waiting" not in ann.get("/").text


@pytest.mark.parametrize(
    ("limit", "message"), [("MOST_MEMBERS", "full: the limit is 1"), ("MOST_GROUPS", "at most 1")]
)
def test_past_a_limit_joining_is_refused_and_says_why(teacher, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 1)
    response = Person().make().post(teacher.link, {"nickname": "Late"})
    assert (response.status_code, message in response.text) == (422, True)


def test_past_the_limit_of_rounds_the_list_is_kept(teacher, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROUNDS", 1)
    page = teacher.post(f"{teacher.link}rounds/new/", {"words": "tiger"}).text
    assert ("at most 1 rounds" in page, "tiger</textarea>" in page) == (True, True)


def test_making_is_rate_limited_for_one_player_but_not_for_their_class(english):
    host = Person()
    for _ in range(limits.MAKING.allowed):
        host.make(size=1)
    assert host.post("/groups/new/", {"name": "More", "nickname": "Host"}).status_code == 429
    Person().join(Person().make(), "Pupil")


def test_closed_joining_keeps_members_and_turns_others_away(teacher, ann):
    teacher.do("configure", name="Larks")
    assert (
        "not taking new members" in Person().post(ann.link, {"nickname": "Late"}, follow=True).text
    )
    assert "Larks" in ann.page
    assert Member.objects.count() == 2


def test_a_replaced_link_sends_members_on_and_nobody_else(teacher, ann, bob):
    game = bob.solve(1)
    teacher.do("remove", bob)
    new = teacher.do("replace-link").url
    assert ann.get(ann.link).url == new
    assert ann.post(f"{ann.link}play/").status_code == 307
    for response, status in [
        (Person().get(ann.link), 410),
        (bob.get(bob.link), 410),
        (bob.get(f"/games/{game.pk}/group/"), 403),
        (bob.get(f"/groups/{Group.objects.get().pk}/"), 404),
    ]:
        assert (response.status_code, new in response.text) == (status, False)


def test_a_removed_member_is_told_and_can_be_let_back(teacher, ann):
    ann.solve(2)
    teacher.do("remove", ann)
    response = ann.post(ann.link, {"nickname": "Anna"})
    assert (response.status_code, "has removed you" in response.text) == (403, True)
    assert f"{ann.link}forget/" in response.text
    assert teacher.standings() == []
    teacher.do("let-back", which=Member.objects.get(nickname="Ann").pk)
    assert ann.join(teacher, "Anna").standings() == [("Anna", 1, "2.00")]


def test_a_deleted_group_says_so_and_its_games_go_on(teacher, ann):
    ann.solve(1)
    game = ann.next_game()
    teacher.do("delete")
    assert "has been deleted" in ann.page
    assert "Back to the games" in ann.guess(game, "zorro").text


def test_a_damaged_link_is_mended_or_explained(teacher):
    for mendable in (teacher.link[:-1], teacher.link + ".", teacher.link[:-1] + ")/"):
        assert teacher.get(mendable).url == teacher.link
    for lost in (teacher.link[:-5], "/g/", "/g", "/g/%00/", "/g/%00/restore/", f"/groups/{9**30}/"):
        assert teacher.get(lost).status_code == 404


def test_renaming_and_handing_over(teacher, ann, bob):
    assert teacher.do("rename", ann, nickname="bob").status_code == 422
    assert teacher.do("remove", teacher).status_code == 409
    teacher.do("rename", bob, nickname="Rob")
    spare = teacher.restore_link(ann)
    teacher.do("hand-over", ann)
    assert teacher.get(f"{ann.link}host/").status_code == 403
    assert "Rob" in ann.get(f"{ann.link}host/").text
    assert Person().post(spare).status_code == 404


@pytest.mark.parametrize("guest_first", [True, False])
def test_signing_in_keeps_the_earlier_play_of_each_word(teacher, user, guest_first):
    account, guest = Person().sign_in(user).join(teacher, "Home"), Person().join(teacher, "School")
    first, second = (guest, account) if guest_first else (account, guest)
    first.solve(5)
    second.solve(1, 2)
    guest.sign_in(user)
    assert guest.standings() == account.standings() == [("Home", 1, "3.50")]
    assert Game.objects.filter(player__user=user).count() == 3


def test_a_guest_host_who_signs_in_to_a_member_is_the_host_and_the_author(teacher, user):
    account = Person().sign_in(user).join(teacher, "Home")
    account.solve(1)
    teacher.sign_in(user)
    assert account.get(f"{teacher.link}host/").status_code == 200
    assert account.standings() == []


def test_a_deleted_host_leaves_the_results_and_the_group_passes_on(teacher, ann, bob, user):
    ann.solve(2)
    bob.solve(3)
    teacher.sign_in(user).new_round(size=1)
    teacher.solve(1)
    removal.delete_account(user=user)
    assert ann.standings("overall") == [("Ann", 1, "2.00"), ("Bob", 2, "3.00")]
    assert Member.objects.get(is_host=True).nickname == "Ann"
    assert ann.solve(4).status == "playing"


def test_pruning_passes_a_group_to_one_who_stays_and_deletes_an_empty_one(teacher, ann, bob):
    Person().make(nickname="Alone")
    long_ago = timezone.now() - timedelta(days=400)
    Player.objects.exclude(memberships__nickname="Bob").update(last_seen=long_ago)
    removal.prune()
    assert list(Member.objects.values_list("nickname", "is_host")) == [("Bob", True)]
    assert Group.objects.count() == 1


def test_the_download_has_the_place_its_games_and_the_words_one_typed(teacher, ann):
    game = ann.solve(2)
    [place] = ann.get("/accounts/download/").json()["groups"]
    assert (place["name"], place["nickname"], place["typed"]) == ("Owls", "Ann", [])
    assert place["played"] == [{"round": 1, "word": 1, "game": str(game.pk), "score": 2}]
    [typed] = mine.export(teacher.next_game().player_id)[0]["typed"]
    assert [word and word["secret"] for word in typed["words"]] == [None, "zorro", "cat"]
