import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.games


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_matches"),
    ]

    operations = [
        migrations.CreateModel(
            name="Course",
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
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.player",
                    ),
                ),
                ("value", models.FloatField(default=1000.0)),
                ("deviation", models.FloatField(default=500.0)),
                ("played", models.PositiveIntegerField(default=0, help_text="Rated puzzles.")),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("before", models.FloatField()),
                ("after", models.FloatField()),
                ("is_solve", models.BooleanField()),
                (
                    "expected",
                    models.FloatField(
                        help_text="The chance of a solve, as it was judged beforehand."
                    ),
                ),
                ("puzzle_rating", models.FloatField()),
                ("puzzle_deviation", models.FloatField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "is_known",
                    models.BooleanField(
                        default=False,
                        help_text="Its puzzles could be seen beforehand, so it sets no best.",
                    ),
                ),
                ("solved", models.PositiveSmallIntegerField(default=0)),
                (
                    "skipped",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="The number of the stage that was skipped.", null=True
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(help_text="From 1.")),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="deal",
            name="source",
            field=models.CharField(
                choices=[
                    ("chosen", "Chosen"),
                    ("kind", "Kind"),
                    ("rated", "Rated"),
                    ("run", "Run"),
                ],
                db_default="chosen",
                default="chosen",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="deal",
            name="stage",
            field=models.PositiveSmallIntegerField(blank=True, help_text="Of its run.", null=True),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="deviation",
            field=models.FloatField(db_default=150.0, default=150.0),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="first_rating",
            field=models.FloatField(db_default=1000.0, default=1000.0),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="rating",
            field=models.FloatField(db_default=1000.0, default=1000.0),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="reasoning",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="Its kind. Blank until it is assessed.",
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["edition", "rating"], name="puzzle_ladder"),
        ),
        migrations.AddField(
            model_name="run",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="runs", to="games.course"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="deal",
            name="run",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="deals",
                to="games.run",
            ),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.UniqueConstraint(fields=("run", "stage"), name="one_deal_a_stage"),
        ),
        migrations.AddConstraint(
            model_name="deal",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("run__isnull", False), ("source", "run"), ("stage__isnull", False)),
                    models.Q(
                        models.Q(("source", "run"), _negated=True),
                        ("run__isnull", True),
                        ("stage__isnull", True),
                    ),
                    _connector="OR",
                ),
                name="deal_of_run",
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="course",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="stages",
                to="games.course",
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="edition",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.edition"
            ),
        ),
        migrations.AddField(
            model_name="stage",
            name="puzzle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.puzzle"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                fields=("course", "number"), name="one_puzzle_a_stage"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                fields=("course", "puzzle"), name="one_stage_a_puzzle"
            ),
        ),
    ]
