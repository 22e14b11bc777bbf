import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import removal
from accounts.models import User
from games.models import Bout, Game, Group, Match, Member, Visit
from tests.groups.people import PASSWORD, Screen
from tests.matches.rivals import Rival, race, swap

pytestmark = pytest.mark.usefixtures("english")


def has(text, word):
    """Whole, or spelt out in tiles."""
    return word in text.lower() or word.upper() in re.sub(r"<[^>]*>", "", text)


def ago(**time):
    return timezone.now() - timedelta(**time)


def go_away(**time):
    Member.objects.update(joined_at=ago(**time))
    Visit.objects.update(until=ago(**time))
    Game.objects.filter(status="playing").update(played_at=ago(**time))


def test_in_a_race_fewer_guesses_wins_and_then_the_first_to_finish():
    ann, bob, cy = race("Ann", "Bob", "Cy")
    ann.solve(4)
    cy.solve(3)
    bob.say("cramp")
    assert ann.rivals() == {"Bob": 1, "Cy": 3}
    assert "no longer win" not in bob.page
    bob.say("crank")
    assert "You can no longer win, but you can finish" in bob.page
    assert "Can no longer win" in cy.board(cy.game)
    assert ann.winner() is None
    bob.say("plant")
    assert [each.winner() for each in (ann, bob, cy)] == ["Cy"] * 3
    assert bob.score() == {"Ann": 0, "Bob": 0, "Cy": 1}


def test_word_for_word_each_watches_the_other_and_a_tie_is_a_draw():
    ann, bob = swap()
    assert (ann.game.secret, bob.game.secret) == ("giant", "plant")
    bob.say("horde")
    assert has(ann.everything(), "horde")
    bob.say("plant")
    ann.say("stare")
    assert "you can still draw" in ann.page
    assert not has(ann.everything(), "giant")
    ann.say("giant")
    assert ann.winner() == ""
    assert ann.score() == {"Ann": 0, "Bob": 0}


@pytest.mark.parametrize("kind", ["word-code", "secret-word"])
def test_no_reply_or_news_of_a_race_carries_a_letter_early(kind):
    ann, bob, cy = race("Ann", "Bob", "Cy", secret="geese", game=kind)
    match, member = Match.objects.get().pk, Member.objects.get(nickname="Bob").pk
    review = f"/matches/{match}/1/{member}/"
    bob.say("horde", "geese")
    cy.say("slink")
    group_pages = ["", "host/", "results.csv", "rounds/1/1/"]
    replies = [
        ann.everything(),
        ann.guess(ann.game, "cramp").text,
        ann.get(review).text,
        ann.get("/accounts/download/").getvalue().decode(),
        ann.get("/stats/").text,
        ann.post(f"/games/{ann.game.pk}/group/", follow=True).text,
        *(ann.get(ann.link.replace("/m/", "/g/") + page, follow=True).text for page in group_pages),
        Rival().get(ann.link).text,
    ]
    assert [word for word in ("horde", "geese", "slink") if has("".join(replies), word)] == []
    assert has(bob.everything(), "slink")
    ann.give_up(ann.game)
    assert has(ann.everything(), "horde")
    assert "Skill:" in ann.get(review).text


def test_a_word_that_is_set_reaches_the_rival_in_no_page():
    ann = Rival().make(format="swap")
    ann.set_word("geese")
    bob = Rival().join(ann, "Bob")
    lobby = bob.page + bob.post(Screen(bob.page).url).getvalue().decode()
    assert "Ready" in lobby
    assert not has(lobby + ann.page + bob.get("/accounts/download/").getvalue().decode(), "geese")
    bob.set_word("giant")
    assert not has(bob.everything() + bob.get("/accounts/download/").getvalue().decode(), "geese")


@pytest.mark.parametrize(
    ("word", "problem"),
    [("qqqqq", "not in the dictionary"), ("pshaw", "may offend"), ("cat", "five letters")],
)
def test_a_word_that_cannot_be_set_is_refused_without_being_shown(word, problem):
    ann = Rival().make(format="swap")
    refused = ann.set_word(word, warned_of=word)
    assert refused.status_code == 422
    assert problem in (message := re.search(r"data-message>(.*?)<", refused.text)[1])
    assert word not in message.lower()
    assert Match.objects.get().ready == {}


def test_the_setter_is_told_of_a_rare_word_and_may_keep_it():
    ann = Rival().make(format="swap")
    told = ann.set_word("Fumes").text
    assert "rare word" in told
    assert 'name="warned_of" value="fumes"' in told
    assert ann.set_word("Fumes", warned_of="fumes").status_code == 302
    assert [*Match.objects.get().ready.values()] == ["fumes"]


def test_a_rematch_takes_a_tap_each_and_the_score_lasts():
    ann, bob = race("Ann", "Bob")
    first = ann.game
    ann.solve(1)
    bob.solve(2)
    url = re.search(r'formaction="(.*?rematch/)"', bob.page)[1]
    assert ann.press("rematch").url == ann.link
    assert ann.game == first
    assert bob.press("rematch").url == bob.game.get_absolute_url()
    assert ann.game.secret == bob.game.secret
    ann.solve(1)
    bob.solve(1)
    for each in (ann, bob):
        each.post(url, {"after": 1})  # From the board before.
    assert Bout.objects.count() == 2
    assert ann.score() == {"Ann": 2, "Bob": 0}
    assert "<bdi>Ann</bdi> <b>2</b>" in bob.get("/matches/new/").text
    assert 'data-winner="Ann"' in ann.board(first)


def test_two_who_want_a_rematch_need_not_wait_for_a_third_who_sees_no_letter():
    ann, bob, cy = everyone = race("Ann", "Bob", "Cy")
    for each in everyone:
        each.solve(1)
    ann.press("rematch")
    assert ann.offers() == []
    bob.press("rematch")
    bob.press("start")
    Game.objects.filter(status="playing").update(secret="geese")
    ann.say("geese")
    assert not has(cy.everything(), "geese")
    bob.say("geese")
    assert cy.offers() == ["rematch", "keep"]


def test_a_rematch_word_for_word_asks_for_new_words():
    ann, bob = swap()
    ann.solve(1)
    bob.solve(2)
    for each, word in ((ann, "float"), (bob, "feast")):
        assert 'name="word"' not in each.page
        each.press("rematch")
        each.set_word(word)
    assert (ann.game.secret, bob.game.secret) == ("feast", "float")


def test_the_result_is_claimed_from_someone_who_stays_away_and_who_can_still_finish():
    ann, bob = race("Ann", "Bob")
    ann.solve(3)
    bob.everything()
    assert ann.offers() == []
    go_away(seconds=20)
    assert "Away" in ann.page
    assert ann.press("claim").status_code == 409
    go_away(seconds=70)
    ann.press("claim")
    assert ann.winner() == "Ann"
    assert not has(bob.everything(), "plant")
    bob.solve(1)
    assert bob.winner() == "Ann"


def test_leaving_or_deleting_an_account_lets_the_rest_finish():
    ann, bob, cy = race("Ann", "Bob", "Cy")
    user = User.objects.create_user("ada@example.org", PASSWORD)
    ann.say("cramp")
    ann.sign_in(user).say("crank")
    assert bob.rivals() == {"Ann": 2, "Cy": 0}
    removal.delete_account(user=user)
    cy.post(f"/matches/{Match.objects.get().pk}/leave/")
    bob.solve(5)
    assert bob.winner() == "Bob"
    assert "Ann" not in re.sub(r"Ann and friends", "", bob.page)
    assert "data-news" not in cy.board(cy.game)


def test_two_rivals_who_sign_in_to_one_account_break_no_page():
    user = User.objects.create_user("ada@example.org", PASSWORD)
    for ann, bob in (race("Ann", "Bob"), swap()):
        ann.solve(2)
        bob.say("cramp")
        for each in (ann, bob):
            each.sign_in(user)
        assert "data-board" in ann.board(ann.game)
        assert ann.get(ann.link, follow=True).status_code == 200
        assert ann.get("/stats/").status_code == 200


def test_a_match_sets_no_record_has_no_hint_and_is_in_the_history_and_the_download():
    ann = Rival().make(format="swap")
    saved = ann.play(["stare"])
    bob = Rival().join(ann, "Bob")
    ann.set_word("plant")
    bob.set_word("giant")
    assert (
        "Matches have no hints" in ann.post(f"/games/{ann.game.pk}/hint/", {"step": "count"}).text
    )
    assert ann.game.get_absolute_url() in ann.get("/").text
    ann.solve(1)
    bob.solve(2)
    assert ann.records() == {}
    assert f'data-action="continue" href="{saved.get_absolute_url()}"' in ann.get("/").text
    assert "Match won" in ann.get("/stats/").text
    assert "Match lost" in bob.get("/stats/").text
    data = json.loads(ann.get("/accounts/download/").getvalue())
    assert data["groups"] == []
    [match] = data["matches"]
    assert match["played"] == [{"game": str(ann.game.pk), "result": "won", "word_set": "plant"}]


def test_a_match_kept_as_a_group_has_its_members_its_results_and_a_new_round():
    ann, bob = race("Ann", "Bob")
    ann.solve(2)
    bob.solve(3)
    ann.link = bob.press("keep").url
    assert ann.link == ann.get(bob.link).url
    assert ann.link.startswith("/g/")
    assert [row[:2] for row in ann.standings(query="?round=1")] == [("Ann", 1), ("Bob", 2)]
    assert 'data-wins="1"' in ann.board(ann.game)
    assert ann.next_game().purpose == "group"


def test_only_matches_that_never_had_a_result_are_pruned():
    finished = race("Ann", "Bob")
    for each in finished:
        each.solve(1)
    played, untouched = race("Cy", "Di")
    played.say("cramp")
    Rival().make("Ed")
    assert removal.prune()["abandoned matches"] == 0
    Group.objects.update(created_at=ago(days=8))
    Bout.objects.update(started_at=ago(days=8))
    assert removal.prune()["abandoned matches"] == 2
    assert finished[0].score() == {"Ann": 1, "Bob": 0}
    assert "expired" in untouched.page
    played.say("plant")
    assert Game.objects.count() == 3
