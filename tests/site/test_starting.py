import re
import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.accounts.people import settings_with
from tests.repeats import more_when_full
from tests.site.remote import Remote

KEY = "0123456789abcdefghijklmnopqrstuvwxyz" * 2


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"DEBUG": "maybe"}, "DEBUG must be true or false"),
        ({"DATABASE_URL": "mysql://u:hunter2@db/x"}, "DATABASE_URL must look like postgres://"),
        ({"DATABASE_URL": "postgres://u:hunter2@db:x/y"}, "DATABASE_URL must look like"),
        ({"SITE_URL": "words.example.org"}, "SITE_URL must be the site's address"),
        ({"SITE_URL": "https://example.org/words"}, "SITE_URL must be the site's address"),
        ({"EMAIL_URL": "u:hunter2@mail"}, "EMAIL_URL must look like smtp"),
        ({"TRUSTED_PROXY_COUNT": "-1"}, "TRUSTED_PROXY_COUNT must be a whole number"),
        ({"ALLOWED_HOSTS": "https://example.org"}, "ALLOWED_HOSTS must list host names"),
        ({"WORDCODE_DATA_DIR": "/dev/null/data"}, "WORDCODE_DATA_DIR must name a folder"),
        ({"WORDCODE_DATA_DIR": "~nouser/x"}, "WORDCODE_DATA_DIR must name a folder by its full"),
        ({"SITE_URL": "https://example.org", "DEBUG": "1"}, "DEBUG must be off"),
        (
            {"SITE_URL": "https://example.org", "DATABASE_URL": "postgres://u:hunter2@db/x"},
            "SECRET_KEY must be set",
        ),
    ],
)
def test_a_bad_setting_is_refused_with_its_name_and_the_fix(environment, expected):
    with pytest.raises(ImproperlyConfigured, match=re.escape(expected)) as refused:
        settings_with(**environment)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"PORT": "eighty"}, "PORT must be a whole number"),
        ({"WORDCODE_STATIC_DIR": "/dev/null/static"}, "WORDCODE_STATIC_DIR must name a folder"),
        ({"DATABASE_URL": "postgres://u:hunter2@db/x?foo=1"}, "Check DATABASE_URL"),
        ({"SITE_URL": "https://example.org"}, "TRUSTED_PROXY_COUNT must be set"),
    ],
)
def test_a_bad_setting_stops_the_start_with_its_name_and_the_fix(used, environment, expected):
    done = used(**environment).run("serve")
    assert done.returncode == 1
    assert expected in done.stderr
    assert not re.search("Traceback|hunter2", done.stderr)


def test_a_taken_port_is_named(install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = install(PORT=port).run("serve")
    assert done.returncode == 1
    assert f"PORT {port} is already in use" in done.stderr


def test_an_unreachable_database_is_named_without_its_password(install):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://u:hunter2@127.0.0.1:{deaf.getsockname()[1]}/words"
        done = install(DATABASE_URL=url).run("serve")
    assert done.returncode == 1
    assert "Connection refused" in done.stderr
    assert "Check DATABASE_URL" in done.stderr
    assert not re.search("Traceback|hunter2", done.stderr)


def test_the_production_configuration_passes_the_deployment_checks(install):
    done = install(SITE_URL="https://example.org").run("check", "--deploy", "--fail-level=WARNING")
    assert (done.returncode, done.stderr) == (0, "")


def test_behind_a_proxy_it_insists_on_https_and_its_own_name(used):
    site = used(SITE_URL="https://Wörter.example", SECRET_KEY=KEY, TRUSTED_PROXY_COUNT="1")
    visitor = Remote(site.start())
    plain = {"Host": "xn--wrter-jua.example"}
    secure = plain | {"X-Forwarded-Proto": "https"}
    redirect = visitor.get("/", headers=plain, allow_redirects=False)
    assert redirect.headers["Location"] == "https://xn--wrter-jua.example/"
    page = visitor.get("/", headers=secure)
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert "Secure" in page.headers["Set-Cookie"]
    assert visitor.get("/", headers=secure | {"Host": "other.example"}).status_code == 400
    assert visitor.get("/healthz", headers={"Host": "web"}, allow_redirects=False).text == "ok\n"


def test_two_servers_start_at_once_on_an_empty_database_and_share_a_game(install, database_url):
    first = install(DATABASE_URL=database_url, SECRET_KEY=KEY)
    second = install(DATABASE_URL=database_url, SECRET_KEY=KEY)
    if not database_url:  # SQLite is shared by sharing the data folder.
        second.environment["WORDCODE_DATA_DIR"] = str(first.folder)
    first.launch()
    second.launch()
    player = Remote(first.start())
    second.start()

    game = player.take_up("plant")
    for row, word in enumerate(["stare", "store", "horde"], 1):
        assert player.guess(game, row, word).status_code == 200
        player.server = second if player.server is first else first
        assert player.note(game, f"{row}.{row}.green").status_code == 204
    assert [notes.index("green") for _, notes in player.board(game)] == [0, 1, 2]
    assert 'data-status="won"' in player.guess(game, 4, "plant").text
    said = (first.log.read_text() + second.log.read_text()).splitlines()
    assert all(line.startswith("Waiting for another Word Code process") for line in said)


@pytest.mark.parametrize("arguments", [[], ["--noinput", "--email", "ada@example.org"]])
def test_an_admin_who_could_not_sign_in_is_not_made(install, arguments):
    done = install().run("createsuperuser", *arguments)
    assert (done.returncode, "Set DJANGO_SUPERUSER_PASSWORD" in done.stderr) == (1, True)


@pytest.mark.parametrize("database_url", more_when_full(["sqlite", "postgres"]), indirect=True)
def test_only_migrate_and_serve_upgrade_a_database_that_is_in_use(install, here, database_url):
    site = install(DATABASE_URL=database_url, DJANGO_SUPERUSER_PASSWORD="a long password")
    make_admin = ["createsuperuser", "--noinput", "--email", "ada@example.org"]
    made = site.run(*make_admin)
    assert (made.returncode, "It was empty, and is now set up" in made.stdout) == (0, True)
    assert site.run("migrate", "games", "0003").returncode == 0
    (site.folder / "list.txt").write_text("zebra\n")
    commands = [
        ["import_words", "en", "list.txt", "--dry-run"],
        ["solve", "--game", "word-code"],
        ["prune"],
        make_admin,
    ]
    for command in commands:
        assert "run `wordcode migrate`" in here.refusal(site, *command), command

    assert site.run("migrate").returncode == 0
    assert "plant" in here.output(site, "export_words", "en").split()
    rows = ["stare=1,1", "store=0,1", "horde=0,0", "fumes=0,0"]
    solved = here.output(site, "solve", "--game", "word-code", "--language", "en", *rows)
    assert "AWAIT GIANT PLAIT PLANT" in solved
    german = "print(Dictionary.objects.get(language='de').shipped_settings['layout'])"
    assert site.run("shell", "-v0", "-c", german).stdout == "qwertz\n"
