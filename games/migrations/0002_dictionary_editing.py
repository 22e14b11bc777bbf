import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(model_name="word", name="word_role"),
        migrations.AddConstraint(
            model_name="word",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("role", "answer"),
                    ("role", "guess"),
                    ("role", "never-suggested"),
                    ("role", "removed"),
                    _connector="OR",
                ),
                name="word_role",
            ),
        ),
        migrations.AddField(
            model_name="dictionary",
            name="upgrades",
            field=models.CharField(
                choices=[
                    ("all", "Correct answers and guesses"),
                    ("guesses", "Correct guesses, and leave the answers alone"),
                    ("none", "Change nothing"),
                ],
                default="none",
                help_text="What the list that ships with Word Code may do to words that nobody has edited.",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="refusedword",
            name="dismissed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="refusedword",
            name="text",
            field=models.CharField(max_length=5, verbose_name="word"),
        ),
        migrations.AlterField(
            model_name="word",
            name="dictionary",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="words",
                to="games.dictionary",
            ),
        ),
        migrations.AlterField(
            model_name="word",
            name="text",
            field=models.CharField(max_length=5, verbose_name="word"),
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("message", models.TextField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "dictionary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.dictionary",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=255)),
                ("compressed", models.BinaryField()),
                ("answers", models.BooleanField()),
                ("replace", models.BooleanField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "dictionary",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.dictionary",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
