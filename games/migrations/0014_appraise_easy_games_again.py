from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """They were judged against words that Easy does not draw. The statistics make them again."""
    apps.get_model("games", "Appraisal").objects.filter(game__level="easy").delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0013_named_by_host")]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
