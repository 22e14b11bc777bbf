"""Nobody sees a letter of a word, by any route, until they have finished it."""

import re

from games.models import Game, RefusedWord
from tests.groups.people import Person


def all_that_is_sent(person):
    pages = ["", "host/", "results.csv", "results.csv?round=1"]
    pages += ["rounds/new/", "code/", *(f"rounds/1/{position}/" for position in (1, 2, 3))]
    urls = [person.link + page for page in pages]
    urls += ["/", "/stats/", "/challenges/new/", "/accounts/download/"]
    for game in person.get("/accounts/download/").json()["games"]:
        urls += [f"/games/{game['id']}/{page}" for page in ("", "group/?boards", "start-anew/")]
    sent = [person.get(url, follow=True).text for url in urls]
    return "".join([*sent, person.all_news(), person.all_news("host/")]).lower()


def test_a_host_who_plays_sees_each_word_only_once_they_have_finished_it(teacher, ann, bob):
    teacher.do("hand-over", ann)
    game = bob.next_game()
    for word in ("zorro", "crank", "plant"):  # The first is accepted because it is in the list.
        assert bob.guess(game, word).status_code == 200
    bob.solve(1, 1)
    teacher.solve(1)
    ann.next_game()
    assert not re.search("plant|grows|crank|zorro|fox", all_that_is_sent(ann))
    ann.solve(1)
    sent = all_that_is_sent(ann)
    assert all(word in sent for word in ("plant", "it grows", "crank"))
    assert not re.search("zorro|a fox", sent)
    assert re.findall(r"<bdi[^>]*>(\w+)</bdi>", ann.get(f"{ann.link}rounds/1/1/").text)[1:] == [
        "Ann",
        "Bob",
    ]
    ann.do("close-round", which=1)
    assert not re.search("zorro|a fox", all_that_is_sent(ann))


def test_closing_a_round_shows_nothing_to_a_member_who_made_no_guess(teacher, ann):
    ann.next_game()
    teacher.do("close-round", which=1)
    assert "plant" not in all_that_is_sent(ann)


def test_a_word_is_played_once_though_the_member_leaves_and_joins_again(ann):
    ann.solve(0)
    ann.post(f"{ann.link}leave/")
    assert ann.join(ann, "Anna").next_game().secret == "zorro"
    assert ann.standings() == [("Anna", 1, "12.00")]


def test_a_word_under_way_comes_before_any_other(teacher, ann):
    game = ann.next_game()
    teacher.new_round()
    assert ann.next_game() == ann.next_game(round=2) == game


def test_a_groups_word_cannot_be_sent_as_a_challenge(ann):
    assert ann.post(f"/games/{ann.solve(1).pk}/share/").status_code == 409


def test_a_board_that_was_only_opened_gives_way_at_signing_in(ann, bob, user):
    ann.sign_in(user).next_game()
    bob.solve(0)
    assert bob.sign_in(user).standings() == [("Ann", 1, "12.00")]
    assert Game.objects.count() == 1


def test_a_host_cannot_take_a_members_words_with_a_restore_link(teacher, ann, bob):
    teacher.do("hand-over", ann)
    bob.solve(1)
    assert ann.post(ann.restore_link(bob)).status_code == 409
    assert "plant" not in all_that_is_sent(ann)


def test_the_list_cannot_be_searched_for_free(english):
    member = Person().join(Person().make("plant, zorro", level="hard"), "Ann")
    Person().make("qwert", nickname="Other")
    game = member.next_game()
    assert "QWERT is not in the dictionary" in member.guess(game, "qwert").text
    member.guess(game, "plain")
    listed, unlisted = (member.guess(game, word).text for word in ("zorro", "zorri"))
    assert listed.replace("ZORRO", "ZORRI") == unlisted
    assert not RefusedWord.objects.exists()


def test_own_words_have_a_meaning_and_a_review_but_no_hint_or_record(ann):
    saved = ann.play(["stare"], secret="crazy")
    ann.solve(1)
    game = ann.next_game()
    assert ann.post(f"/games/{game.pk}/hint/", {"step": "fact", "agreed": 1}).status_code == 400
    ann.guess(game, "plant")
    assert "a fox" in ann.guess(game, "zorro").text
    assert ann.get(f"/games/{game.pk}/review/?solver=on").status_code == 200
    assert ann.post(f"/games/{game.pk}/group/").url == ann.next_game().get_absolute_url()
    short = ann.next_game()
    assert "Any letters are taken" in ann.board(short)
    assert ann.guess(short, "zzz").status_code == 200
    assert ann.records() == {}
    assert f'data-action="continue" href="/games/{saved.pk}/"' in ann.get("/").text


def test_a_review_copes_with_a_guess_that_is_only_in_the_list(ann):
    game = ann.next_game()
    ann.guess(game, "zorro")
    ann.guess(game, "plant")
    assert ann.get(f"/games/{game.pk}/review/").status_code == 200
