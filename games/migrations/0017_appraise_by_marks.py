from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def forget(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Their scores do not follow from marks. The statistics make them again."""
    apps.get_model("games", "Appraisal").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0016_challenge_purpose")]

    operations = [
        migrations.RunPython(forget, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="appraisal",
            name="mistakes",
            field=models.JSONField(help_text="The kind and the lesson of each."),
        ),
    ]
