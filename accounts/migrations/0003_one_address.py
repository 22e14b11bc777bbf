"""Each account keeps one address, and recovery codes only beside an authenticator app."""

from typing import Any

from django.db import migrations
from django.db.models import F


def keep_one_address(apps: Any, schema_editor: Any) -> None:
    """It is the one that the account's page shows, unless only another has been proved."""
    database = schema_editor.connection.alias
    users = apps.get_model("accounts", "User").objects.using(database)
    addresses = apps.get_model("account", "EmailAddress").objects.using(database)
    extras = addresses.exclude(email=F("user__email"))
    for extra in extras.filter(verified=True).order_by("-primary", "pk"):
        user = users.get(pk=extra.user_id)
        proved = addresses.filter(user=user, email=user.email, verified=True).exists()
        if not proved and not users.filter(email__iexact=extra.email).exists():
            users.filter(pk=user.pk).update(email=extra.email)
    extras.delete()
    addresses.filter(primary=False).update(primary=True)


def drop_codes_without_app(apps: Any, schema_editor: Any) -> None:
    keys = apps.get_model("mfa", "Authenticator").objects.using(schema_editor.connection.alias)
    with_app = keys.filter(type="totp").values("user")
    keys.filter(type="recovery_codes").exclude(user__in=with_app).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_codes_void_until"),
        ("account", "0009_emailaddress_unique_primary_email"),
        ("mfa", "0003_authenticator_type_uniq"),
    ]

    operations = [
        migrations.RunPython(keep_one_address, migrations.RunPython.noop),
        migrations.RunPython(drop_codes_without_app, migrations.RunPython.noop),
    ]
