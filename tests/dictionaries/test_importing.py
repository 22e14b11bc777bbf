import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from games.dictionaries import uploads
from games.models import sql
from games.models.dictionaries import Dictionary, Upload
from tests.dictionaries.editing import (
    DICTIONARIES,
    Staff,
    command,
    contents,
    counts,
    make_editor,
    roles,
)
from tests.playing import ANSWERS, GUESSES, make_dictionary


def test_a_preview_counts_the_changes_and_makes_none(editor, english):
    before = contents(english)
    preview = editor.upload(english, "plant\nfumes\nzebra\ncat\nzebra\n", "replace-the-answers")
    expected = {"added": 1, "changed": len(ANSWERS), "removed": 0, "unchanged": 1, "skipped": 2}
    assert counts(preview) == expected
    assert contents(english) == before


def test_a_preview_names_titles_headers_and_notices(editor, english):
    table = editor.upload(english, "My own list\n\nwords,count\nzebra,3\nquilt,2\n", name="a.csv")
    assert "Line 1 was taken for a title: “My own list”" in table.text
    assert "Line 3 was taken for a header: “words, count”" in table.text
    assert "Only the stems" in editor.upload(english, "1\nzebra/S\n", name="a.dic").text


@pytest.mark.parametrize(
    ("mode", "listed", "unlisted"),
    [
        ("add-accepted-words", ["answer", "guess", "guess"], ["answer", "guess"]),
        ("add-answers", ["answer", "answer", "answer"], ["answer", "guess"]),
        ("replace-the-answers", ["answer", "answer", "answer"], ["guess", "guess"]),
        ("replace-all-words", ["answer", "guess", "guess"], ["removed", "removed"]),
    ],
)
def test_each_mode_gives_its_roles(editor, english, mode, listed, unlisted):
    editor.import_(english, "plant\nfumes\nzebra\npshaw\n", mode)
    now = roles(english)
    assert [now["plant"], now["fumes"], now["zebra"]] == listed
    assert [now["giant"], now["balsa"]] == unlisted
    assert now["pshaw"] == "never-suggested"


def test_a_role_column_gives_any_role_when_words_are_brought_back(editor, english):
    content = "word,role\nplant,guess\npshaw,answer\nfumes,removed\ngiant,\n"
    editor.confirm(editor.press(editor.upload(english, content), bring_back="on"))
    now = roles(english)
    assert [now[word] for word in ("plant", "pshaw", "fumes", "giant")] == [
        "guess",
        "answer",
        "removed",
        "answer",
    ]


def test_only_a_spelling_column_changes_a_spelling(editor, german):
    before = contents(german)
    for content in ("kaese\ngross\n", "käse\nzébra\n", "word,spelling\nkaese,\ngross,groß\n"):
        editor.import_(german, content, "add-accepted-words")
        assert contents(german) == before
    editor.import_(german, "word,spelling\nkaese,KÄse\n")
    assert german.words.get(text="kaese").spelling == "KÄse"


def test_a_removed_word_comes_back_with_its_spelling(editor, german):
    editor.set_role("make_removed", "kaese")
    editor.confirm(editor.press(editor.upload(german, "kaese\n"), bring_back="on"))
    assert ("kaese", "guess", "Käse") in contents(german)


def test_an_offensive_word_arrives_as_never_suggested(editor, english, ship):
    ship(answers="plant", offensive="drats")
    preview = editor.upload(english, "drats\nzebra\n", "add-answers")
    assert "Never suggested, so left that way: DRATS" in preview.text
    editor.confirm(preview)
    assert roles(english)["drats"] == "never-suggested"


def test_an_import_may_not_take_the_last_answer_until_it_is_off(editor, english, german):
    preview = editor.upload(english, "zebra\n", "replace-all-words")
    assert "switched on with no answers" in preview.text
    assert 'name="previewed"' not in preview.text
    assert counts(preview)["removed"] == len(ANSWERS) + len(GUESSES) + 1
    editor.configure(english, is_active=False)
    editor.import_(english, "zebra\n", "replace-all-words")
    assert contents(english) == [("zebra", "guess", "zebra")]


def test_a_confirmation_is_refused_if_it_would_now_do_something_else(editor, english):
    preview = editor.upload(english, "plant\n", "replace-the-answers")
    editor.set_role("make_answer", "fumes")
    again = editor.confirm(preview)
    assert "has changed in the meantime" in again.text
    assert roles(english)["giant"] == "answer"
    editor.confirm(again)
    assert roles(english)["giant"] == roles(english)["fumes"] == "guess"


def test_an_unrelated_edit_does_not_stop_a_confirmation(editor, english):
    preview = editor.upload(english, "zebra\n")
    editor.set_role("make_answer", "fumes")
    assert "1 added" in editor.confirm(preview).text


def test_a_preview_is_confirmed_once_from_any_session_of_its_editor_alone(editor, english):
    preview = editor.upload(english, "zebra\n")
    assert "preview is over" in Staff(make_editor("other@example.com")).confirm(preview).text
    assert "zebra" not in roles(english)
    assert "1 added" in Staff(editor.user).confirm(preview).text
    assert "preview is over" in editor.confirm(preview).text
    assert not Upload.objects.exists()


def test_cancelling_drops_the_upload(editor, english):
    editor.post(editor.upload(english, "zebra\n").request["PATH_INFO"], {"cancel": ""})
    assert not Upload.objects.exists()
    assert "zebra" not in roles(english)


def test_abandoned_uploads_are_bounded(editor, english, monkeypatch):
    for number in range(5):
        editor.upload(english, "zebra\n", name=str(number))
    assert sorted(Upload.objects.values_list("name", flat=True)) == ["2", "3", "4"]
    monkeypatch.setattr(uploads, "MOST", 3)
    other = Staff(make_editor("other@example.com"))
    preview = other.upload(english, "zebra\n", name="5")
    assert sorted(Upload.objects.values_list("name", flat=True)) == ["3", "4", "5"]
    Upload.objects.update(created_at=timezone.now() - timedelta(days=2))
    assert "preview is over" in other.confirm(preview).text
    other.upload(english, "zebra\n", name="6")
    assert Upload.objects.get().name == "6"


def test_a_failure_halfway_changes_nothing(editor, english, monkeypatch):
    before, put = contents(english), sql.put_words

    def put_then_fail(*args, **kwargs):
        put(*args, **kwargs)
        raise OSError("disk full")

    preview = editor.upload(english, "zebra\n", "replace-the-answers")
    monkeypatch.setattr(sql, "put_words", put_then_fail)
    with pytest.raises(OSError, match="disk full"):
        editor.confirm(preview)
    assert contents(english) == before
    assert Upload.objects.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "has no words"),
        (b"cat\ndog\n", "no usable word"),
        (b"\x89PNG\r\n\0\0", "an image"),
        (b"plant\n" * 3_500_000, "wordcode import_words"),
    ],
    ids=["empty", "no words", "binary", "too large"],
)
def test_a_bad_file_is_refused_with_its_cause(editor, english, content, cause):
    assert cause in editor.upload(english, content).text
    assert not Upload.objects.exists()


def test_five_letters_under_a_pile_of_accents_are_skipped(editor, english):
    result = editor.import_(english, "zebra\nquilt" + "\u0301" * 30)
    assert "1 added, 0 changed, 0 removed, 0 unchanged, 1 skipped" in result.text


def test_every_skipped_line_can_be_reached_in_pages_and_in_a_download(editor, english):
    preview = editor.upload(english, "zebra\n" + "toolong\n" * 250 + "zebra\n")
    address = preview.request["PATH_INFO"]

    def lines(**query):
        return [each.line for each in editor.get(address, query).context["report"].skipped]

    assert len(lines()) == 100
    assert lines() + lines(page=2) + lines(page=3) == list(range(2, 253))
    assert lines(reason="duplicate") == [252]
    rows = editor.get(f"{address}skipped.csv").getvalue().decode("utf-8-sig").splitlines()
    assert (len(rows), rows[-1]) == (252, "252,already in the file,zebra")


def test_text_from_a_file_stays_text(editor, english):
    content = '["zebra", "<script>x</script>", "=1+1", "@SUM(A1)", "-2+3", "a b;=1+1"]'
    preview = editor.upload(english, content, name="<i>.json")
    assert "&lt;script&gt;x" in preview.text
    download = editor.get(f"{preview.request['PATH_INFO']}skipped.csv").getvalue().decode()
    cells = [row[2] for row in csv.reader(io.StringIO(download))]
    assert cells[2:] == ["'=1+1", "'@SUM(A1)", "'-2+3", "a b;'=1+1"]
    for page in (preview.text, editor.confirm(preview).text, editor.history(english)):
        assert "&lt;i&gt;.json" in page
        assert "<i>" not in page


def download(editor, dictionary, kind):
    return editor.get(f"{DICTIONARIES}{dictionary.pk}/export/", {"as": kind}).getvalue()


@pytest.mark.parametrize(
    "answers",
    [["Käse", "groß", "false", "total"], ["words"], ["title", "woord"], ["guess", "count"]],
)
def test_exports_import_back(editor, answers):
    words = {"answers": answers, "guesses": ["zebra"], "never_suggested": ["öden"]}
    source = make_dictionary("de", "Deutsch", folding="german", **words)
    copy = make_dictionary("de-at", "Copy", folding="german", answers=["other", "zebra"])
    editor.import_(copy, download(editor, source, "csv"), "replace-all-words", "de.csv")
    assert contents(copy) == contents(source)

    plain = Dictionary.objects.create(language="de-ch", name="Plain", folding="german")
    editor.import_(plain, download(editor, source, "words"))
    editor.import_(plain, download(editor, source, "answers"), "add-answers")
    for kind in ("words", "answers"):
        assert download(editor, plain, kind) == download(editor, source, kind)


@pytest.mark.parametrize("mode", [[], ["--answers"]])
@pytest.mark.parametrize(
    "row",
    [
        "table,anwser,table",
        "table,answer,tables",
        "tabl,answer,table",
        "tabel,answer,table",
        ",answer,table",
        ",table,answer",
        "table;answer;table",
        "table*,,",
        "t?ble,,",
    ],
)
def test_replacing_leaves_alone_a_word_whose_line_was_skipped(db, file, mode, row):
    english = make_dictionary("en", "English", answers=["plant", "table", "cable"])
    path = file(f"word,role,spelling\nplant,answer,plant\n{row}\n")
    report = command("import_words", "en", path, "--replace", *mode)
    assert "their lines were skipped: TABLE." in report
    assert ("table", "answer", "table") in contents(english)
    assert roles(english)["cable"] != "answer"


@pytest.mark.parametrize("line", ["ice cream", "?????", "creams"])
def test_a_skipped_line_that_is_about_no_one_word_saves_none(editor, line):
    english = make_dictionary("en", "English", answers=["plant", "giant", "cream"])
    editor.import_(english, f"plant\ngiant\n{line}\n", "replace-all-words")
    assert roles(english)["cream"] == "removed"
