import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_alphabets_and_lengths"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="alphabet",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="SetAsideWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spelling", models.CharField(max_length=20)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("answer", "Answer"),
                            ("guess", "Guess only"),
                            ("never-suggested", "Never suggested"),
                            ("removed", "Removed"),
                        ],
                        max_length=16,
                    ),
                ),
                ("edited", models.BooleanField()),
                (
                    "dictionary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="set_aside",
                        to="games.dictionary",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
