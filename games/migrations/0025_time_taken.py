from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0024_room"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="seconds",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="From its opening to its end, if the server saw both.",
                null=True,
            ),
        ),
    ]
