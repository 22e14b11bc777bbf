"""A player calls a secret unfair, and an editor decides."""

import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from games import limits
from games.dictionaries import editions, reported_secrets
from games.models import Game
from games.models.dictionaries import ReportedSecret
from tests.dictionaries.editing import REFUSED, REPORTED, Staff, marks, roles, told

BUTTON = 'data-action="report"'


def report(player, game):
    return player.post(f"/games/{game.pk}/report/")


def counted():
    return dict(ReportedSecret.objects.values_list("text", "times"))


def decide(editor, verb, word):
    return editor.post(REPORTED, {verb: ReportedSecret.objects.get(text=word).pk})


@pytest.fixture
def reported(english):
    for word in ("plait", "franc", "plait", "molar"):
        reported_secrets.count(language="en", word=word)


def test_each_finished_game_counts_once(player, stranger):
    game = player.start(secret="plait")
    assert BUTTON in player.guess(game, "plait").text
    assert report(stranger, game).status_code == 404
    assert [report(player, game).url for _ in range(2)] == [game.get_absolute_url()] * 2
    assert counted() == {"plait": 1}
    assert BUTTON not in player.board(game)
    assert "data-reported" in player.board(game)
    given_up = stranger.start("secret-word", secret="plait")
    stranger.give_up(given_up)
    report(stranger, given_up)
    assert counted() == {"plait": 2}


def test_a_game_under_way_and_a_word_that_is_no_answer_cannot_be_reported(player):
    game = player.start(secret="fumes")
    for _ in range(2):
        assert BUTTON not in player.board(game)
        assert report(player, game).status_code == 404
        player.give_up(game)
    assert report(player, player.start(secret="plait")).status_code == 404
    assert counted() == {}


@pytest.mark.parametrize("limit", ["REPORTS", "REPORTS_BY_ADDRESS"])
def test_past_the_limit_a_report_is_refused_and_can_be_made_later(player, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, limits.Limit("few", 1, 3600))
    statuses = [report(player, player.win_in(1)).status_code for _ in range(2)]
    assert (statuses, counted()) == ([302, 429], {"plant": 1})
    assert Game.objects.filter(reported=False).count() == 1


def test_an_editor_demotes_or_dismisses(editor, english, reported):
    assert REPORTED in editor.get(REFUSED).text
    assert editor.listed(REPORTED) == ["plait", "franc", "molar"]
    assert told(decide(editor, "demote", "plait")) == "Made guess-only: PLAIT."
    decide(editor, "rare", "franc")
    decide(editor, "dismiss", "molar")
    assert (roles(english)["plait"], marks(english)) == ("guess", {"franc": "rare"})
    assert "plait" not in editions.current("en").answers
    for word in ("plait", "molar"):  # From games that began before.
        reported_secrets.count(language="en", word=word)
    assert editor.listed(REPORTED) == []
    assert editor.listed(REPORTED, state="dismissed") == ["molar"]
    assert told(decide(editor, "demote", "plait")) == "That has already been dealt with."
    assert "Dismissed from reported secrets: MOLAR" in editor.history(english)


def test_the_last_answers_stay(editor, english, reported):
    english.words.exclude(text__in=counted()).delete()
    assert "no answers" in told(editor.act(REPORTED, "demote", ReportedSecret.objects.all()))
    assert editor.listed(REPORTED) == ["plait", "franc", "molar"]


def test_whoever_may_not_change_words_can_only_dismiss(english, reported):
    user = User.objects.create_user("helper@example.com", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename="change_refusedword"))
    helper = Staff(user)
    assert 'name="demote"' not in helper.get(REPORTED).text
    statuses = [decide(helper, verb, "plait").status_code for verb in ("demote", "rare", "dismiss")]
    assert statuses == [403, 403, 302]
