"""Plays a little of everything on this release, on each database, and dumps the result.

Run it once for a release that adds a migration, and never change an older release's folder:

    scripts/uv run python -m tests.releases.make_dumps
"""

import json
import lzma
import re
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from tests.postgres import Postgres
from tests.server import Server
from tests.site.remote import Remote

KEY = "the key that signs the sessions in the release dumps"
ACCOUNT = {"login": "ada@example.org", "password": "correct horse battery"}


def shell(server, code):
    done = server.run("shell", "-c", code)
    assert done.returncode == 0, done.stderr


def play(player, kind, secret, words, level="standard"):
    game = player.post("/games/new/", {"game": kind, "level": level}).headers["Location"]
    shell(
        player.server, f"Game.objects.filter(pk={game.split('/')[2]!r}).update(secret={secret!r})"
    )
    for row, word in enumerate(words.split(), 1):
        assert player.guess(game, row, word).ok
        if kind == "word-code" and word != secret:
            colour = ["green", "yellow", "grey"][row % 3]
            player.note(game, f"{row}.{row % 5 + 1}.{colour}")
    return game


def fill(server):
    account, guest = Remote(server), Remote(server)
    won = play(account, "word-code", "plant", "stare store horde fumes plain plant")
    play(account, "word-code", "giant", "giant", level="easy")
    play(account, "secret-word", "crazy", "trace slink crazy")
    account.post("/accounts/signup/", {"email": ACCOUNT["login"], "password1": ACCOUNT["password"]})
    link = account.post(won + "share/").headers["Location"]
    account.post("/settings/", {"language": "de", "theme": "dark"})
    saved = play(account, "word-code", "kaese", "apfel")
    account.post(saved + "assistants/", {"assistant": "darken"})

    play(guest, "word-code", "float", "balsa stare horde float")
    play(guest, "secret-word", "polar", "molar solar cramp crank crash crawl")
    guest.post(play(guest, "word-code", "those", "geese") + "give-up/")
    guest.guess(guest.post(link, {"nickname": "Bö"}).headers["Location"], 1, "plant")
    saved = play(guest, "word-code", "await", "stare store")
    assert guest.post(saved + "hint/", {"step": "fact", "agreed": "true"}).ok

    puzzle = guest.post("/puzzles/new/", {"grade": "easy"}).headers["Location"]
    guest.note(puzzle, "1.1.green")
    guest.post(puzzle + "offline/", {"word": "qqqqq"})
    assert account.post(won + "practice/", {"rows": 2}).ok
    assert account.get("/stats/").ok  # This appraises the games.
    made = {"name": "Owls", "nickname": "Ada", "words": "cat - it purrs\nsea lion - it swims"}
    group = account.post("/groups/new/", made).headers["Location"]
    assert guest.post(group, {"nickname": "Bö"}).ok
    assert guest.guess(guest.post(group + "play/").headers["Location"], 1, "cat").ok
    assert account.post(group + "wall/", {"do": "naming", "naming": "approved"}).ok
    assert account.post(account.post("/puzzles/rated/").headers["Location"] + "give-up/").ok
    assert account.post(account.post("/puzzles/run/").headers["Location"] + "skip/").ok
    race = {"nickname": "Ada", "game": "word-code", "format": "race", "opponent": "regular"}
    assert account.post("/matches/new/", race).status_code == 302

    (server.folder / "new.txt").write_text("qwxyz")
    assert server.run("import_words", "en", "new.txt").returncode == 0
    # So that the guest's cookie still opens the games whenever the test is run.
    shell(server, "Session.objects.update(expire_date='2200-01-01T00:00Z')")
    return {
        "cookie": guest.session.cookies["sessionid"],
        "guest": guest.get("/accounts/download/").json(),
        "account": account.get("/accounts/download/").json(),
    }


def save(folder, name, dump, expected):
    (folder / f"{name}.sql.xz").write_bytes(lzma.compress(dump.encode()))
    (folder / f"{name}.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")


def main():
    folder = Path(__file__).parent / version("wordcode")
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Postgres() as postgres:
        with Server(Path(data), SECRET_KEY=KEY) as server:
            expected = fill(server)
        with closing(sqlite3.connect(Path(data, "wordcode.sqlite3"))) as database:
            save(folder, "sqlite", "\n".join(database.iterdump()), expected)
        with Server(Path(data), SECRET_KEY=KEY, DATABASE_URL=postgres.url()) as server:
            expected = fill(server)
        dump = postgres.run("pg_dump", "--no-owner", postgres.url())
        # Older versions of psql do not know these two commands.
        save(folder, "postgres", re.sub(r"(?m)^\\(un)?restrict .*", "", dump), expected)


if __name__ == "__main__":
    main()
