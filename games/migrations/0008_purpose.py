from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_meaning_url"),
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
        migrations.AddField(
            model_name="game",
            name="purpose",
            field=models.CharField(
                choices=[
                    ("game", "Game"),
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
                    ("purpose", "game"), models.Q(("status", "playing"), _negated=True)
                ),
                fields=["player", "kind", "played_at", "status", "guesses_used", "edition"],
                name="game_finished",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("purpose", "game"),
                    ("assisted", False),
                    ("is_challenge", False),
                    ("status", "won"),
                    models.Q(("level", "easy"), _negated=True),
                ),
                fields=["player", "kind", "guesses_used", "played_at", "edition"],
                name="game_record",
            ),
        ),
    ]
