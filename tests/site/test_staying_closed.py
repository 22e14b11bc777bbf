"""Without WORDCODE_ACCESS, a site stays as it was."""

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from tests.playing import Visitor, statements
from tests.site.conftest import set_up
from tests.site.remote import Remote, eventually
from tests.site.test_closed_site import INVITATIONS, challenge_of, is_turned_away, revoke
from wordcode_site.models import Invitation
from wordcode_site.operating import access_mode


@pytest.fixture
def is_closed_after_a_start(settings, english):
    def start(access=""):
        settings.ACCESS = access
        access_mode.store_setting()
        return is_turned_away(Visitor().get("/"))

    return start


@pytest.fixture
def upgrade(transactional_db):
    """Takes the site's own tables back to release 1.1.0, and up again."""

    def down_and_up():
        call_command("migrate", "wordcode_site", "0001", verbosity=0)
        call_command("migrate", "wordcode_site", verbosity=0)

    return down_and_up


def test_only_an_explicit_open_opens_a_closed_site(is_closed_after_a_start, caplog):
    starts = ["", "invite", "", "", "open", ""]
    closed = [False, True, True, True, False, False]
    assert list(map(is_closed_after_a_start, starts)) == closed
    assert caplog.text.count("WORDCODE_ACCESS=open would open it") == 2


def test_a_guess_on_an_open_site_reads_nothing_about_access(player):
    game = player.start()
    run = statements(lambda: player.guess(game, "stare"))
    assert run
    assert not [each for each in run if "wordcode_site" in each]


def test_an_upgrade_closes_only_a_site_that_shows_it_was_closed(
    upgrade, is_closed_after_a_start, player
):
    player.start()
    Session.objects.create(session_key="trial-1", session_data="0af3", expire_date=timezone.now())
    upgrade()
    assert not is_closed_after_a_start()
    Invitation.objects.create(name="Class 7B")
    upgrade()
    assert is_closed_after_a_start()


def test_a_migration_that_is_told_to_close_the_site_does(
    upgrade, is_closed_after_a_start, settings
):
    settings.ACCESS = "invite"
    upgrade()
    assert is_closed_after_a_start()


def test_a_restore_keeps_closed_a_site_that_was_never_upgraded(transactional_db, monkeypatch):
    monkeypatch.setattr(access_mode.this_database, "is_set_up", lambda: True)  # It is in memory.
    Invitation.objects.create(name="Class 7B")
    assert not access_mode.must_stay_closed()
    call_command("migrate", "wordcode_site", "0001", verbosity=0)
    try:
        assert access_mode.must_stay_closed()
    finally:
        call_command("migrate", "wordcode_site", verbosity=0)


def test_admissions_stored_by_release_1_1_0_last_until_the_operator_ends_them(
    upgrade, is_closed_after_a_start, player, stranger
):
    links = [challenge_of(player), challenge_of(stranger)]
    deleted_invitation = 999
    for guest, came_by in [(player, None), (stranger, deleted_invitation)]:
        session = SessionStore(guest.session.session_key)
        session["admitted"] = came_by
        session.save()
    upgrade()
    assert is_closed_after_a_start()
    assert [each.get("/").status_code for each in (player, stranger)] == [200, 403]
    assert [Visitor().get(link).status_code for link in links] == [200, 403]

    admin = Visitor()
    admin.force_login(User.objects.create_superuser("root@example.org"))
    assert "Earlier guests" in admin.get(INVITATIONS).text
    revoke(admin, Invitation.objects.get(name="Earlier guests", uses=1))
    assert is_turned_away(player.get(links[0]))
    assert is_turned_away(Visitor().get(links[0]))


def status(server):
    return Remote(server if server.process else server.start()).get("/").status_code


def test_a_closure_reaches_a_running_server_and_a_backup_and_no_restore_lifts_it(
    used, install, here
):
    site, elsewhere = used(WORDCODE_WORKERS="1"), install(WORDCODE_WORKERS="1", SECRET_KEY="key")
    while_open, while_closed = site.folder / "open.zip", site.folder / "closed.zip"
    assert status(site) == 200
    here.succeed(site, "backup", while_open)
    with install(WORDCODE_DATA_DIR=str(site.folder), WORDCODE_ACCESS="invite"):
        eventually(lambda: status(site) == 403)
        here.succeed(site, "backup", while_closed)
    site.kill()
    here.output(elsewhere, "restore", while_closed)
    here.succeed(site, "restore", while_open)
    assert (status(site), status(elsewhere)) == (403, 403)


def test_an_import_does_not_open_a_closed_postgres(used, here, used_postgres_url):
    new = used(DATABASE_URL=used_postgres_url(), WORDCODE_WORKERS="1")
    set_up(new.folder, **new.environment, WORDCODE_ACCESS="invite")
    here.succeed(new, "import_sqlite", used().folder / "wordcode.sqlite3")
    assert status(new) == 403
