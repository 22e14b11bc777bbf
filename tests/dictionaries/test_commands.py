import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError

from tests.dictionaries.editing import command, contents, roles
from tests.playing import ANSWERS

pytestmark = pytest.mark.usefixtures("words_dir")
MANAGE = Path(__file__).parents[2] / "manage.py"


def test_an_import_reports_what_it_read_skipped_and_did(english, editor, file):
    path = file("Spring list\n\nword;count\nZEBRA;3\ncat;2\nplant;1\n", "spring.csv")
    assert command("import_words", "EN", path).splitlines() == [
        "Read as csv, utf-8.",
        "Line 1 was taken for a title: “Spring list”.",
        "Line 3 was taken for a header: “word, count”.",
        "Read words from column 1 “word”.",
        "Ignored column 2 “count”.",
        "Skipped line 5, “cat”: not five letters long.",
        "Added as guess only: ZEBRA.",
        "English: 1 added, 0 changed, 0 removed, 1 unchanged, 1 skipped.",
    ]
    assert roles(english)["zebra"] == "guess"
    assert "Imported “spring.csv”" in editor.history(english)


def test_a_dry_run_changes_nothing(english, file):
    before = contents(english)
    report = command("import_words", "en", file("zebra"), "--answers", "--replace", "--dry-run")
    assert f"1 added, {len(ANSWERS)} changed" in report
    assert contents(english) == before
    assert not english.events.exists()


def test_a_long_report_is_cut_for_each_reason_unless_asked(english, file):
    path = file("toolong\n" * 60 + "zebra\nzebra\n")
    report = command("import_words", "en", path)
    assert "Skipped 10 more: not five letters long" in report
    assert "Skipped line 62, “zebra”" in report
    assert command("import_words", "en", path, "-v2").count("Skipped line") == 61


def test_a_file_cannot_steer_the_terminal(english, file):
    assert "“\\x1b[2J”" in command("import_words", "en", file('["zebra", "\\u001b[2J"]'))


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_replacing_every_answer_with_guesses_is_refused_with_the_fix(english, file, options):
    before = contents(english)
    with pytest.raises(CommandError, match=r"no answers.*--answers"):
        command("import_words", "en", file("zebra"), "--replace", *options)
    assert contents(english) == before


def test_errors_name_their_cause(english, file):
    with pytest.raises(CommandError, match=r"'sv'\. Choose from en, or create it"):
        command("import_words", "sv", file("zebra"))
    with pytest.raises(CommandError, match=r"'sv'\. Choose from en"):
        command("export_words", "sv")
    with pytest.raises(CommandError, match=r"no file nowhere\.txt"):
        command("import_words", "en", "nowhere.txt")


def test_an_export_is_folded_sorted_and_without_removed_words(german, editor):
    editor.set_role("make_removed", "gross")
    assert command("export_words", "de") == "apfel\nkaese\nzebra\n"
    assert command("export_words", "de", "--answers") == "apfel\nkaese\n"
    assert command("export_words", "de", "--answers", "--csv") == (
        "word,role,spelling,mark,definition\n"
        "apfel,answer,Apfel,ordinary,\nkaese,answer,Käse,ordinary,\n"
    )


def test_a_database_that_was_never_set_up_an_ascii_locale_and_a_closed_pipe(
    tmp_path, file, few_languages
):
    environment = os.environ | {
        **few_languages,
        "DATABASE_URL": "",
        "WORDCODE_DATA_DIR": str(tmp_path / "data"),
        "PYTHONIOENCODING": "ascii",
    }

    def run(*arguments, stdout=subprocess.PIPE):
        line = [sys.executable, MANAGE, *arguments]
        return subprocess.run(line, env=environment, stdout=stdout, stderr=subprocess.PIPE)

    reader, writer = os.pipe()
    os.close(reader)
    imported = run("import_words", "de", file("zzzä"), stdout=writer)
    os.close(writer)
    openings = [line[:12] for line in imported.stderr.splitlines()]
    assert (imported.returncode, openings) == (0, [b"Database: SQ", b"It was empty"])
    exported = run("export_words", "de", "--csv").stdout.decode().splitlines()
    assert "zzzae,guess,zzzä,ordinary," in exported
