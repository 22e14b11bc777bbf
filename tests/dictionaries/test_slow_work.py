"""Whatever grows with a file or a dictionary waits for the pool, and not in the web worker."""

from games import pool
from tests.dictionaries.editing import DICTIONARIES, WORDS, contents


def test_with_the_pool_full_no_slow_work_is_done(editor, english, monkeypatch):
    before, preview = contents(english), editor.upload(english, "zebra\ncat")
    address, page = preview.request["PATH_INFO"], f"{DICTIONARIES}{english.pk}"
    everything = {"select_across": 1, "confirmed": ""}
    monkeypatch.setattr(pool.LONG, "most_jobs", 0)
    responses = [
        editor.upload(english, "zebra"),
        editor.confirm(preview),
        *map(editor.get, [address, f"{address}skipped.csv", f"{page}/alphabet/"]),
        *(editor.get(f"{page}/export/?as={kind}") for kind in ("xlsx", "csv", "words")),
        editor.act(WORDS, "make_answer", english.words.all()[:1], **everything),
    ]
    assert {response.status_code for response in responses} == {429}
    assert contents(english) == before
    monkeypatch.undo()
    assert "1 added" in editor.confirm(preview).text
