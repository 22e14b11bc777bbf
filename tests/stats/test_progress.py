import pytest

from games.models import Appraisal, Game
from games.stats import progress
from games.stats.progress import keep_appraisals
from tests.coaching import busy_solver, hooks, review, said
from tests.learning.lessons import WITH_AN_IDLE_GUESS, accept_rodeo
from tests.playing import PLANT_GAME, SCRIPT


@pytest.fixture(autouse=True)
def _rodeo(english):
    accept_rodeo(english)


@pytest.fixture
def no_hurry(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_IN_THE_PAGE", 60)
    monkeypatch.setattr(progress, "SECONDS_IN_THE_POOL", 60)


def scores(response):
    lists = response.text.split("data-scores>")[1:]
    return [[int(score) for score in each.split("<")[0].split(",")] for each in lists]


def skill(visitor, game):
    return int(*hooks(visitor.get(game.get_absolute_url()), "skill"))


def catch_up(visitor, **fields):
    return visitor.post("/stats/progress/", fields, headers=SCRIPT)


def test_each_game_has_a_chart_of_the_scores_that_its_boards_showed(player, stranger, no_hurry):
    games = [player.play(WITH_AN_IDLE_GUESS), player.play(PLANT_GAME), player.win_in(9)]
    sibling = player.win_in(3, "secret-word")
    player.give_up(player.start())
    practice = player.post(f"/games/{games[0].pk}/practice/", {"rows": 0})
    player.post(practice.url, {"row": 1, "word": "fumes"})
    player.post(f"{practice.url}give-up/")
    player.play(["stare"])
    stranger.win_in(2)
    assert not Appraisal.objects.exists()
    expected = [[skill(player, game) for game in games], [skill(player, sibling)]]
    assert scores(player.get("/stats/")) == scores(catch_up(player)) == expected
    assert (
        scores(player.get("/stats/?language=de")) == scores(catch_up(player, language="de")) == []
    )


def test_old_games_are_appraised_a_few_at_a_time_and_only_the_recent_ones(player, monkeypatch):
    for name, value in {"SECONDS_IN_THE_PAGE": 0, "SECONDS_IN_THE_POOL": 0, "RECENT": 3}.items():
        monkeypatch.setattr(progress, name, value)
    games = [player.win_in(guesses) for guesses in (2, 3, 4, 5)]
    page = player.get("/stats/")
    assert (scores(page), hooks(page, "waiting")) == ([[skill(player, games[-1])]], ["2"])
    assert [int(*hooks(catch_up(player), "waiting")) for _ in range(3)] == [1, 0, 0]
    assert {each.game for each in Appraisal.objects.all()} == set(games[1:])
    assert "data-catch-up" not in player.get("/stats/").text


def test_the_commonest_mistake_is_the_reviews_and_has_its_lesson(player, no_hurry):
    player.play(PLANT_GAME)
    assert "None of your guesses was a mistake." in said(catch_up(player))
    games = [player.play(WITH_AN_IDLE_GUESS), player.play(WITH_AN_IDLE_GUESS)]
    other = player.play(["giant", "horde", "plait", "await", "plant"], "word-code")
    made = [hooks(review(player, game, with_solver=False), "mistake") for game in (*games, other)]
    assert made[:2] == [["idle"]] * 2
    assert player.post("/stats/progress/").url == "/stats/#progress"
    page = player.get("/stats/")
    assert (hooks(page, "mistake"), hooks(page, "lesson")) == (["idle"], ["filler"])
    assert f"× {sum(each.count('idle') for each in made)}" in said(page)


def test_the_trend_is_put_into_words(player):
    games = [player.win_in(1) for _ in range(5)]
    Appraisal.objects.bulk_create(
        Appraisal(game=game, skill=50 + 10 * n, mistakes=[]) for n, game in enumerate(games)
    )
    page = player.get("/stats/")
    assert "Rising, from about 50 to 90." in said(page)
    assert 'class="trend" d="M12.0 50L97.0 10"' in page.text


def test_a_busy_pool_delays_only_the_later_games(player, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_IN_THE_PAGE", 0)
    player.win_in(2), player.win_in(3)
    with busy_solver():
        assert len(scores(player.get("/stats/"))) == 1
        assert catch_up(player).status_code == 429


def test_a_late_score_spoils_nothing(player, no_hurry):
    kept, gone = player.play(WITH_AN_IDLE_GUESS), player.win_in(2)
    catch_up(player)
    late = [Appraisal(game_id=game.pk, skill=1, mistakes=[]) for game in (kept, gone)]
    Game.objects.filter(pk=gone.pk).delete()
    keep_appraisals(player_id=kept.player_id, appraisals=late)
    assert Appraisal.objects.get().mistakes == [{"kind": "idle", "lesson": "filler"}]
