import re
from html import unescape

import pytest

from games.engine.rules import SECRET_WORD
from games.limits import SOLVER_BY_ADDRESS
from games.models import Player, Usage
from tests.coaching import busy_solver, hooks, said, use_up_the_limit
from tests.engine.test_solver import english as english_words
from tests.playing import ANSWERS, Visitor, make_dictionary, make_foreign

PLANT_ROWS = ["stare 1 1", "store 0 1", "horde 0 0", "fumes 0 0"]


def solve(visitor, *rows, **choices):
    """Each row is its fields, with spaces between: "stare 1 1" or "trace -ggy-"."""
    colours = choices.get("game") == "secret-word"
    names = ["word", "colours"] if colours else ["word", "green", "yellow"]
    columns = zip(*(row.split(" ") for row in rows), strict=True) if rows else [[""]]
    return visitor.get("/solver/", dict(zip(names, columns, strict=False)) | choices)


def listed(page):
    return re.findall(r"<li>(\w+)</li>", page.text)


def typed(page, name="word"):
    return [v for v in re.findall(rf'name="{name}"[^>]* value="([^"]*)"', page.text) if v]


def corrections(page):
    links = re.findall(r'href="([^"#]*)#outcome" data-correction', page.text)
    return [f"/solver/{unescape(link)}" for link in links]


def test_rows_give_candidates_and_ranked_guesses(player):
    page = solve(player, *PLANT_ROWS)
    assert listed(page) == ["AWAIT", "GIANT", "PLAIT", "PLANT"]
    assert "Possible answer Add Guesses: 1.75 on average, 2 at worst." in said(page)
    assert "6 guesses left" in said(page)
    assert not Player.objects.exists()


def test_colours_in_any_case_and_unknown_words_are_taken(player):
    page = solve(player, "TRACE -GGY-", "Qxqxq -----", game="secret-word")
    assert listed(page) == ["CRAMP", "CRANK", "CRASH", "CRAWL", "CRAZY", "FRANC"]
    assert "Probe" in said(page)


def test_no_rows_give_a_first_guess(player):
    page = solve(player)
    assert hooks(page, "candidates") == [str(len(ANSWERS))]
    assert len(hooks(page, "suggestion")) == 5


def test_the_aim_is_safe_unless_average_is_chosen(db):
    make_dictionary("en", "English", answers=["polar", "molar", "solar"], guesses=["psalm"])
    rows = ["qqqqq -----"] * 4
    safe = solve(Visitor(), *rows, game="secret-word")
    assert hooks(safe, "suggestion")[0] == "psalm"
    assert "Chance of winning in time: 66%." in said(safe)
    average = solve(Visitor(), *rows, game="secret-word", aim="average")
    assert 'value="average" checked' in average.text
    assert "Guesses: 2.00 on average" in said(average)


def test_hard_suggests_only_words_that_fit(player):
    page = solve(player, "trace -ggy-", game="secret-word", hard="on")
    assert len(hooks(page, "suggestion")) == 5
    assert {word.upper() for word in hooks(page, "suggestion")} <= set(listed(page))


def test_the_language_picks_the_words_and_the_folding(player, german):
    assert listed(solve(player, "GRÜN 2 0", language="de")) == ["GROẞ"]


def test_guess_only_words_are_used_when_no_answer_fits(player):
    page = solve(player, "snake gggg-", game="secret-word")
    assert listed(page) == ["SNAKY"]
    assert "None of our usual answers fits" in said(page)


def test_rarer_words_that_also_fit_are_named(player):
    page = solve(player, "xxaxx --g--", "qqqqt ----y", "eqqqq y----", game="secret-word")
    assert listed(page) == ["STARE", "TRACE"]
    assert "2 rarer words also fit: BEATS, SEATS" in said(page)
    assert "data-rarer" not in solve(player, *PLANT_ROWS).text


def test_one_answer_is_not_called_the_only_word_while_a_rarer_one_fits(db):
    make_dictionary("en", "English", answers=["booze"], guesses=["biome"])
    page = solve(Visitor(), "choke --g-g", game="secret-word")
    assert "1 rarer word also fits: BIOME" in said(page)
    assert "only word left" not in said(page)


def test_a_familiar_word_comes_before_a_rare_one_that_is_hardly_better(db):
    answers = english_words("answers.txt")
    fitting = [word for word in answers if SECRET_WORD.clue(word, "camel") == "-g--y"]
    make_dictionary("en", "English", answers=[*fitting, "dusty"], guesses=["stylo"])
    page = solve(Visitor(), "camel -g--y", game="secret-word")
    assert hooks(page, "suggestion")[0] in answers
    assert "stylo" in hooks(page, "suggestion")


@pytest.mark.parametrize(
    ("rows", "game", "status", "check"),
    [
        (["stare 1 1", "store 0 1", "plain 2 2"], "word-code", 200, "Check row 3"),
        (["stare -yg--", "plain ggg--"], "secret-word", 200, "Check row 2"),
        (["stare -yg--", "plain gg--y"], "secret-word", 422, "Check row 2"),
    ],
)
def test_a_correction_is_a_link_that_keeps_the_choices(player, rows, game, status, check):
    page = solve(player, *rows, game=game, aim="average", hard="on")
    assert page.status_code == status
    assert check in said(page)
    mended = [player.get(link) for link in corrections(page)]
    assert ["PLANT"] in map(listed, mended)
    for each in mended:
        assert typed(each) == [row.split()[0] for row in rows]
        assert 'value="average" checked' in each.text
        assert 'name="hard" checked' in each.text


def test_a_slip_is_suspected_when_only_rarer_words_fit(db):
    make_dictionary("en", "English", answers=["booze"], guesses=["ovoid"])
    page = solve(Visitor(), "choke --g--", game="secret-word")
    assert listed(page) == ["OVOID"]
    assert [listed(Visitor().get(link)) for link in corrections(page)] == [["BOOZE"]]


def test_a_correction_keeps_the_language_and_its_letters(player):
    make_foreign("he")
    page = solve(player, "שולחן ggg--", game="secret-word", language="he")
    assert listed(player.get(corrections(page)[0])) == ["שולחת"]


def test_a_never_suggested_word_is_not_found_even_when_it_alone_fits(player):
    page = solve(player, "pshax gggg-", game="secret-word")
    assert "No word in this dictionary fits these rows." in said(page)
    assert "pshaw" not in page.text.lower()


def test_a_winning_row_is_solved(player):
    page = solve(player, "stare 1 1", "plant 5 0")
    assert "data-solved" in page.text
    assert hooks(page, "suggestion") == []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["stare 1 1", "store 4 1"], "Row 2: four green and one yellow is impossible."),
        (["stare 3 3"], "Row 1: green and yellow cannot add up to more than five."),
        (["stare 1 1", "stor 0 1"], "Row 2: a word has five letters"),
        (["stare 1 "], "Row 1: give the numbers of green and yellow"),
        (["aaaaa 0 1"], "Row 1: no secret can give this word that clue."),
        (["plant 5 0", "stare 1 1"], "Row 2: the game was already won"),
        (["stare 4 0", "quick 0 0", "store 0 0"], "Rows 1 and 3 contradict each other."),
        (["stare 4 0", *["quick 0 0"] * 18, "store 0 0"], "Rows 1 and 20 contradict each other."),
    ],
)
def test_an_error_names_its_rows_and_keeps_what_was_typed(player, rows, message):
    page = solve(player, *rows)
    assert page.status_code == 422
    assert message in said(page)
    assert typed(page) == [row.split()[0] for row in rows]
    assert typed(page, "green") == [row.split()[1] for row in rows]
    assert page.text.count('aria-invalid="true"') == len(re.findall(r"\d+", message))


@pytest.mark.parametrize("choice", ["game", "language", "aim"])
def test_an_unknown_choice_is_named_and_keeps_the_rows(player, choice):
    page = solve(player, "stare 1 1", **{choice: "<i>"})
    assert page.status_code == 400
    assert f"The field “{choice}” is wrong." in said(page)
    assert typed(page) == ["stare"]
    assert "<i>" not in page.text


def test_typed_markup_stays_text(player):
    page = solve(player, '"><i>x "><i> "><i>', next='"><i>')
    assert page.status_code == 422
    assert "<i>" not in page.text


@pytest.mark.parametrize(
    ("rows", "message"),
    [(["stare 1 1"] * 300, "at most 20 rows"), (["a" * 3000 + " 1 1"], "Row 1 is too long.")],
)
def test_overlong_input_is_refused_before_the_solver(player, rows, message):
    page = solve(player, *rows)
    assert page.status_code == 400
    assert message in said(page)
    assert len(typed(page)) <= 21
    assert not Usage.objects.exists()


def test_without_a_script_a_suggestion_becomes_the_next_row(player):
    page = solve(player, *PLANT_ROWS, next="plain")
    assert (page.status_code, typed(page)[-1]) == (200, "plain")


def test_the_empty_form_costs_nothing(player):
    with busy_solver():
        assert player.get("/solver/", {"game": "secret-word"}).status_code == 200
    assert not Usage.objects.exists()


def test_a_busy_solver_says_so_and_keeps_the_rows(player):
    with busy_solver():
        page = solve(player, "stare 1 1")
    assert (page.status_code, page["Retry-After"], typed(page)) == (429, "2", ["stare"])
    assert "The server is busy" in said(page)


def test_an_error_gives_its_seat_back(player):
    with busy_solver() as before:
        pass
    assert solve(player, "stare 4 1").status_code == 422
    with busy_solver() as after:
        assert after == before


def test_visitors_count_by_address_and_players_by_themselves(player, stranger):
    game = player.start()
    assert solve(stranger, "stare 1 1").status_code == 200
    Usage.objects.filter(key__startswith="solver-address").update(spent=SOLVER_BY_ADDRESS.allowed)
    assert solve(Visitor(), "stare 1 1").status_code == 429
    assert solve(Visitor(REMOTE_ADDR="192.0.2.1"), "stare 1 1").status_code == 200
    assert solve(player, "stare 1 1").status_code == 200
    use_up_the_limit(game)
    assert "Too many requests" in said(solve(player, "stare 1 1"))
