import random
import re
from datetime import timedelta
from itertools import groupby

import pytest
from django.utils import timezone

from games.models import Deal, Game, Kind, Player, Purpose
from games.stats import figures as stats
from games.stats import progress
from tests.playing import MISSES, statements
from tests.puzzling import open_next, stock


def figures(visitor, kind="word-code", query=""):
    after = visitor.get(f"/stats/{query}").text.partition(f'data-game="{kind}"')[2]
    card = after.split("</section")[0]
    return dict(re.findall(r'data-stat="([\w-]+)"[^>]*>([^<]*)', card))


def listed(visitor, query=""):
    return re.findall(r'href="/games/([\w-]+)/"', visitor.get(f"/stats/{query}").text)


def add_games(like, count, seed=0):
    """Finished games that ended in another order than they began or were stored."""
    rng, now = random.Random(seed), timezone.now()
    return Game.objects.bulk_create(
        Game(
            player_id=like.player_id,
            edition_id=like.edition_id,
            kind=like.kind,
            secret="plant",
            status=rng.choice(["won"] * 4 + ["lost", "given-up"]),
            guesses_used=rng.randint(1, 10),
            started_at=now - timedelta(days=1, minutes=n),
            played_at=now - timedelta(minutes=ended),
        )
        for n, ended in enumerate(rng.sample(range(count), count))
    )


def test_a_newcomer_sees_an_empty_page_and_nothing_of_others(player, stranger):
    stranger.win_in(2)
    assert figures(player) == {}
    assert listed(player) == []
    assert Player.objects.count() == 1


def test_a_game_never_played_has_no_card(player):
    player.win_in(3, "secret-word")
    player.play(["stare"])
    assert re.findall(r'data-game="(.*?)"', player.get("/stats/").text) == ["secret-word"]


def test_each_game_has_its_own_figures_and_giving_up_is_a_loss(player):
    for guesses in (4, 10, 4):
        player.win_in(guesses)
    player.give_up(player.play(["stare"]))
    player.play(MISSES)
    player.win_in(5)
    player.play(["stare"])
    player.win_in(2, "secret-word")
    assert figures(player) == {
        "record": "4",
        "played": "6",
        "won": "67%",
        "streak": "1",
        "best-streak": "3",
        "mean": "5.8",
    }
    assert list(figures(player, "secret-word").values()) == ["2", "1", "100%", "1", "1", "2.0"]
    wins = re.findall(r'data-wins="\d+">(\d+)', player.get("/stats/").text)
    assert "".join(wins) == "0002100001" + "010000"


@pytest.mark.parametrize("aid", [{"assisted": True}, {"level": "easy"}, {"purpose": "challenge"}])
def test_a_win_that_sets_no_record_still_counts(player, aid):
    player.win_in(5)
    Game.objects.filter(pk=player.win_in(2).pk).update(**aid)
    shown = figures(player)
    assert (shown["record"], shown["played"], shown["streak"]) == ("5", "2", "2")


@pytest.mark.parametrize("seed", range(3))
def test_the_figures_agree_with_a_plain_count(player, seed):
    games = sorted(add_games(player.start(), 300, seed), key=lambda game: game.played_at)
    runs = [len(list(run)) * won for won, run in groupby(g.status == "won" for g in games)]
    wins = [game.guesses_used for game in games if game.status == "won"]
    found = stats.summary(Game.objects.all(), Kind.WORD_CODE)
    assert (found.played, found.streak, found.best_streak) == (300, runs[-1], max(runs))
    assert found.wins == [wins.count(n) for n in range(1, 11)]


@pytest.mark.parametrize(("won", "percent"), [(0, 0), (1, 1), (999, 99), (1000, 100)])
def test_rounding_never_claims_all_or_none(won, percent):
    assert stats.Summary(Kind.WORD_CODE, None, 1000, [won], 0, 0).percent_won == percent


def test_a_language_filters_figures_and_history(player, german):
    player.win_in(3)
    player.post("/settings/", {"language": "de"})
    game = player.play(["apfel", "käse"], secret="kaese")
    player.post("/settings/", {"language": "en"})
    assert figures(player)["played"] == "2"
    assert figures(player, query="?language=en")["record"] == "3"
    assert figures(player, query="?language=xx") == {}
    assert listed(player, "?language=de") == [str(game.pk)]
    page = player.get("/stats/").text
    assert 'href="?language=de"' in page
    assert 'aria-current="true">All languages' in page
    assert "KÄSE" in page


def test_a_language_filters_the_puzzles_solved(player):
    stock()
    open_next(player)
    Game.objects.update(status="won")
    for query, is_counted in {"": True, "?language=en": True, "?language=de": False}.items():
        page = player.get(f"/stats/{query}").text
        assert ('data-grade="medium" data-solved="1"' in page) == is_counted


def test_a_puzzle_that_is_only_kept_adds_no_language(player):
    stock()
    game = open_next(player)
    assert [each.language for each in stats.editions_played(game.player.games.all())] == ["en"]
    Deal.objects.update(is_opened=False)
    assert stats.editions_played(game.player.games.all()) == []


def test_the_page_names_the_games_that_its_figures_leave_out(player):
    game = player.play(["plant"])
    names = {Purpose.PUZZLE: "puzzles", Purpose.PRACTICE: "practice", Purpose.GROUP: "groups’"}
    names |= {Purpose.MATCH: "matches", Purpose.LIST: "practice"}
    left_out = re.search(r"finished games, without (.*?)\.", player.get("/stats/").text)[1]
    for purpose in Purpose:
        Game.objects.filter(pk=game.pk).update(purpose=purpose)
        assert figures(player).get("played") == (None if purpose in names else "1")
    assert all(name in left_out for name in names.values())


def test_the_history_hides_a_secret_until_its_game_is_over(player):
    game = player.play(["stare"], secret="giant")
    assert listed(player) == [str(game.pk)]
    assert "giant" not in player.get("/stats/").text.lower()
    player.give_up(game)
    assert "GIANT" in player.get("/stats/").text


def test_the_pages_list_every_game_once_and_keep_the_filter(player):
    latest = player.start()
    games = [latest, *add_games(latest, 44)]
    pages = [listed(player, f"?page={number}") for number in (1, 2, 3, 4)]
    assert [len(page) for page in pages] == [20, 20, 5, 0]
    assert [pk for page in pages for pk in page] == [str(game.pk) for game in games]
    assert "?language=en&amp;page=2" in player.get("/stats/?language=en").text
    assert 'rel="next"' not in player.get("/stats/?page=3").text


@pytest.mark.parametrize("query", ["page=0", "page=x", f"page={10**30}", "language=%00"])
def test_a_malformed_query_is_refused_by_name(player, query):
    response = player.get(f"/stats/?{query}")
    assert response.status_code == 400
    assert f"“{query.partition('=')[0]}”" in response.text


@pytest.mark.parametrize("url", ["/", "/stats/", "/stats/?language=en"])
def test_more_games_take_no_more_queries(player, url, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_IN_THE_PAGE", 60)
    game = player.win_in(2)
    player.get(url)  # The first visit stores the scores.
    few = statements(lambda: player.get(url))
    add_games(game, 100)
    player.get(url)
    assert len(statements(lambda: player.get(url))) == len(few)
