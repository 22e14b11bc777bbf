from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def skip_the_log(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Counters may be lost in a crash, so a request need not wait for the disk to count."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE games_usage SET UNLOGGED")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_dictionary_editors")]

    operations = [migrations.RunPython(skip_the_log, migrations.RunPython.noop)]
