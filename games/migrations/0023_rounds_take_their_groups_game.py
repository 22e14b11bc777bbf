from django.db import migrations
from django.db.migrations.state import StateApps
from django.db.models import F, OuterRef, Subquery


def fill(apps: StateApps, schema_editor: object) -> None:
    groups = apps.get_model("games", "Group").objects.filter(pk=OuterRef("group"))
    rounds = apps.get_model("games", "Round").objects
    rounds.update(kind=Subquery(groups.values("kind")), starts_at=F("created_at"))


class Migration(migrations.Migration):
    dependencies = [("games", "0022_practice_rounds")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
