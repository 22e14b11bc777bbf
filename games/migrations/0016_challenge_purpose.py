from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_news"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_finished",
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_record",
        ),
        migrations.RunSQL(
            "UPDATE games_game SET purpose = 'challenge' WHERE is_challenge",
            "UPDATE games_game SET purpose = 'game', is_challenge = true "
            "WHERE purpose = 'challenge'",
        ),
        migrations.RemoveField(
            model_name="game",
            name="is_challenge",
        ),
        migrations.AlterField(
            model_name="game",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("game", "Game"),
                    ("challenge", "Challenge"),
                    ("puzzle", "Puzzle"),
                    ("practice", "Practice"),
                    ("group", "Group"),
                ],
                db_default="game",
                default="game",
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    models.Q(("purpose", "game"), ("purpose", "challenge"), _connector="OR"),
                    models.Q(("status", "playing"), _negated=True),
                ),
                fields=[
                    "player",
                    "kind",
                    "played_at",
                    "status",
                    "guesses_used",
                    "edition",
                    "purpose",
                ],
                name="game_finished",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("purpose", "game"),
                    ("assisted", False),
                    ("status", "won"),
                    models.Q(("level", "easy"), _negated=True),
                ),
                fields=["player", "kind", "guesses_used", "played_at", "edition"],
                name="game_record",
            ),
        ),
    ]
