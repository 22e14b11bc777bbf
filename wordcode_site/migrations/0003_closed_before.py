"""Release 1.1.0 did not store that a site was closed, and kept admissions only in sessions."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations

from wordcode_site.sessions import SessionStore


def admitted_sessions(apps: Apps) -> Iterator[dict[str, Any]]:
    store = SessionStore()
    sessions = apps.get_model("sessions", "Session").objects.values_list("session_data", flat=True)
    for stored in sessions.iterator():
        with suppress(ValueError, zlib.error):  # The health check's trial is not a session.
            if "admitted" in (session := store.decode(stored)):
                yield session


def record(apps: Apps, schema_editor: object) -> None:
    Invitation = apps.get_model("wordcode_site", "Invitation")
    Admission = apps.get_model("wordcode_site", "Admission")
    sessions = list(admitted_sessions(apps))
    invitations = {pk: pk for pk in Invitation.objects.values_list("pk", flat=True)}
    if sessions or invitations or settings.ACCESS == "invite":
        apps.get_model("wordcode_site", "Closure").objects.create(pk=1)

    if by_link := sum(session["admitted"] is None for session in sessions):
        earlier = Invitation.objects.create(kind="earlier", name="Earlier guests", uses=by_link)
        invitations[None] = earlier.pk
    guests = {
        player["id"]: invitations.get(session["admitted"])
        for session in sessions
        if (player := session.get("player")) and player["user"] is None
    }
    Admission.objects.bulk_create(
        Admission(player_id=guest, invitation_id=came_by) for guest, came_by in guests.items()
    )


class Migration(migrations.Migration):
    dependencies = [("wordcode_site", "0002_closure_and_admissions"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(record, migrations.RunPython.noop)]
