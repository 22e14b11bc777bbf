"""`solve` and `benchmark_solver`, and the solvers that the site keeps."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.coach import solvers
from games.dictionaries import editions
from games.engine.rules import SECRET_WORD, WORD_CODE
from games.models import Role
from tests import playing

ROOT = Path(__file__).parents[2]
PLANT_ROWS = ["STARE=1,1,3", "store=0,1", "horde=0,0", "fumes=0,0"]


@pytest.fixture(autouse=True)
def _only_the_tests_dictionaries(settings, tmp_path):
    settings.WORDS_DIR = tmp_path / "none"
    settings.DATA_DIR = tmp_path


@pytest.fixture
def files(tmp_path):
    answers, guesses = tmp_path / "answers.txt", tmp_path / "guesses.txt"
    answers.write_text("\n".join(playing.ANSWERS))
    guesses.write_text("\r\n".join(playing.GUESSES).upper(), encoding="utf-16")
    return ["--answers", str(answers), "--guesses", str(guesses)]


def run(command, *arguments, game="word-code", stderr=None):
    out = StringIO()
    call_command(command, "--game", game, *arguments, stdout=out, stderr=stderr or StringIO())
    return out.getvalue()


def solve(*arguments, **more):
    return json.loads(run("solve", "--json", *arguments, **more))


def test_solve_reads_word_files_and_touches_no_database(files):
    found = solve(*files, *PLANT_ROWS)
    assert found["candidates"] == ["await", "giant", "plait", "plant"]
    assert found["guesses_left"] == 6
    best = found["suggestions"][0]
    assert (best["word"], best["is_candidate"], best["expected"]) == ("await", True, 1.75)
    assert best["split"] == {"2,0": 1, "2,1": 1, "3,0": 1, "5,0": 1}


def test_solve_marks_each_guess_as_a_possible_answer_or_a_probe(files):
    text = run("solve", *files, "trace=-GGY-", game="secret-word")
    assert "6 candidates:\nCRAMP CRANK CRASH CRAWL CRAZY FRANC" in text
    assert "SLINK  probe" in text
    assert "  possible answer  " in text


def test_solve_says_when_only_guess_only_words_fit(files):
    assert "No listed answer fits" in run("solve", *files, "seats=4,0")
    found = solve(*files, "seats=4,0")
    assert (found["candidates"], found["fallback"]) == (["beats"], True)


def test_solve_sees_that_a_game_is_won_even_with_a_word_it_lacks(files):
    assert run("solve", *files, "zzzzz=5,0") == "Solved: the secret is ZZZZZ.\n"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["stare=1,1", "store=4,1"], "Row 2: four green and one yellow"),
        (["stare=0,0", "mound=1,0", "tears=1,0"], "Rows 1 and 3: these clues contradict"),
        (["qqqqq=3,0"], "No word in the dictionary fits"),
    ],
)
def test_solve_names_what_is_wrong_with_the_rows(files, rows, message):
    with pytest.raises(CommandError, match=message):
        run("solve", *files, *rows)


def test_solve_offers_corrections_when_nothing_fits(files):
    with pytest.raises(
        CommandError, match=r"(?s)No word.*check: 3\..*row 3 as plain=3,1 leaves PLANT"
    ):
        run("solve", *files, "stare=1,1", "store=0,1", "plain=2,2")
    with pytest.raises(CommandError, match=r"(?s)contradict.*row 2 as plain=ggg-y leaves PLANT"):
        run("solve", *files, "stare=-yg--", "plain=gg--y", game="secret-word")


def test_solve_names_rarer_words_and_the_slips_that_would_leave_an_answer(tmp_path):
    words = tmp_path / "words.csv"
    words.write_text("word,role\nbooze,answer\nbiome,guess\novoid,guess\n")
    files, game = ["--answers", str(words), "--guesses", str(words)], "secret-word"
    assert "1 rarer word also fits:\nBIOME" in run("solve", *files, "choke=--g-g", game=game)
    assert solve(*files, "choke=--g-g", game=game)["rarer"] == ["biome"]
    assert "row 1 as choke=--g-g leaves BOOZE" in run("solve", *files, "choke=--g--", game=game)
    assert solve(*files, "choke=--g--", game=game)["corrections"] == [
        {"changes": [{"row": 1, "word": "choke", "clue": "--g-g"}], "candidates": ["booze"]}
    ]


def test_the_choice_of_words_must_be_whole_and_readable(files):
    for arguments, message in [
        (files[:2], "give both files"),
        ([*files, "--language", "en"], "not both"),
        ([*files[:3], "missing.txt"], "--guesses: There is no file missing.txt"),
    ]:
        with pytest.raises(CommandError, match=message):
            run("solve", *arguments)


def test_skipped_lines_are_reported_and_roles_are_respected(tmp_path):
    words = tmp_path / "words.csv"
    words.write_text(
        "word,role\npolar,answer\nmolar,answer\nsolar,guess\nlymph,never-suggested\nsun,answer\n"
    )
    warnings = StringIO()
    found = solve("--answers", str(words), "--guesses", str(words), stderr=warnings)
    assert found["candidates"] == ["molar", "polar"]
    assert "lymph" not in json.dumps(found)
    assert "'sun' on line 6" in warnings.getvalue()


def test_solve_folds_rows_by_the_languages_rule(german):
    assert solve("--language", "de", "GROß=1,0")["candidates"] == ["kaese"]


def test_an_unknown_language_is_told_the_known_ones(english, german):
    with pytest.raises(CommandError, match="Choose from de, en"):
        run("solve", "--language", "xx")


def test_a_never_suggested_word_is_not_even_a_last_resort(english):
    with pytest.raises(CommandError, match="No word in the dictionary fits"):
        run("solve", "pshaz=4,0")


@pytest.mark.parametrize("game", ["word-code", "secret-word"])
def test_the_benchmark_plays_every_answer_as_solve_advises(files, tmp_path, game):
    listing, progress = tmp_path / "paths.txt", StringIO()
    arguments = [*files, "--opener", "SALET", "--paths", str(listing)]
    text = run("benchmark_solver", *arguments, game=game, stderr=progress)
    paths = [line.split(",") for line in listing.read_text().splitlines()]
    assert [path[-1] for path in paths] == sorted(playing.ANSWERS)
    assert {path[0] for path in paths} == {"salet"}
    total, worst = sum(map(len, paths)), max(map(len, paths))
    assert f"Total: {total}\nMean: {total / len(paths):.4f}\nWorst: {worst}\nLost: 0\n" in text
    assert f"Played {len(paths)} of {len(paths)}" in progress.getvalue()
    row = "salet=0,3" if game == "word-code" else "salet=-yy-g"
    advised = solve(*files, "--aim", "average", row, game=game)
    followed = {path[1] for path in paths if path[-1] in advised["candidates"]}
    assert followed == {advised["suggestions"][0]["word"]}


def test_the_benchmark_refuses_a_bad_opener_or_file_before_it_plays(files, tmp_path):
    with pytest.raises(CommandError, match="--opener: 'zzzzz'"):
        run("benchmark_solver", *files, "--opener", "zzzzz")
    progress = StringIO()
    with pytest.raises(CommandError, match="--paths: cannot write"):
        run("benchmark_solver", *files, "--paths", str(tmp_path), stderr=progress)
    assert progress.getvalue() == ""


def test_an_edit_gets_a_new_solver_and_old_games_keep_theirs(english):
    digest = editions.current("en").digest
    before = solvers.for_language(WORD_CODE, "en")
    with editions.editing(english):
        english.words.filter(text="plant").update(role=Role.NEVER_SUGGESTED)
    assert "plant" not in solvers.for_language(WORD_CODE, "en")
    assert "plant" in before
    assert solvers.for_edition(WORD_CODE, digest) is before
    assert solvers.for_edition(SECRET_WORD, digest).rules is SECRET_WORD
