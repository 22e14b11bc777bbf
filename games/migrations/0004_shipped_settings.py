from django.apps.registry import Apps
from django.db import migrations, models

# What release 1.0.0 shipped: the name, the keyboard and the folding rule.
SHIPPED = {
    "de": ("Deutsch", "qwertz", "german"),
    "en": ("English", "qwerty", "plain"),
    "es": ("Español", "qwerty", "plain"),
    "fr": ("Français", "azerty", "plain"),
    "it": ("Italiano", "qwerty", "plain"),
    "nl": ("Nederlands", "qwerty", "plain"),
    "pt": ("Português", "qwerty", "plain"),
}


def remember_shipped_settings(apps: Apps, schema_editor: object) -> None:
    dictionaries = apps.get_model("games", "Dictionary").objects.exclude(shipped_digest="")
    for language, values in SHIPPED.items():
        settings = dict(zip(("name", "layout", "folding"), values, strict=True))
        dictionaries.filter(language=language).update(shipped_settings=settings)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_unlogged_rate_limits")]

    operations = [
        migrations.AddField(
            model_name="dictionary",
            name="shipped_settings",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.RunPython(remember_shipped_settings, migrations.RunPython.noop),
    ]
