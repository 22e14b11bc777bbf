import django.db.models.deletion
from django.db import migrations, models

import games.models.games


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_marks_and_reports"),
    ]

    operations = [
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="deal",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "is_opened",
                    models.BooleanField(
                        default=False,
                        help_text="Until then it is only kept ready, for play without a connection.",
                    ),
                ),
                ("wrong_words", models.JSONField(blank=True, default=list)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=games.models.games.new_token, max_length=20, unique=True
                    ),
                ),
                (
                    "grade",
                    models.CharField(
                        choices=[
                            ("easy", "Easy"),
                            ("medium", "Medium"),
                            ("hard", "Hard"),
                            ("expert", "Expert"),
                        ],
                        max_length=12,
                    ),
                ),
                ("secret", models.CharField(max_length=5)),
                (
                    "words",
                    models.CharField(
                        help_text="Those of its rows, joined by spaces.", max_length=60
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("purpose", "puzzle")),
                fields=["player", "played_at"],
                name="game_puzzle",
            ),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="edition",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.edition",
            ),
        ),
        migrations.AddField(
            model_name="deal",
            name="puzzle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="deals", to="games.puzzle"
            ),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["edition", "grade"], name="puzzle_stock"),
        ),
    ]
