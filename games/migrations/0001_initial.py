import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.games


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Edition",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("language", models.CharField(max_length=12)),
                ("name", models.CharField(max_length=50)),
                (
                    "layout",
                    models.CharField(
                        choices=[("qwerty", "QWERTY"), ("azerty", "AZERTY"), ("qwertz", "QWERTZ")],
                        max_length=12,
                    ),
                ),
                (
                    "folding",
                    models.CharField(
                        choices=[
                            ("plain", "Drop accents (é is e, œ is oe)"),
                            ("german", "Spell out umlauts (ä is ae), and drop other accents"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "words",
                    models.JSONField(
                        help_text="For each role, its words, sorted and joined by spaces."
                    ),
                ),
                (
                    "spellings",
                    models.JSONField(help_text="The true spellings that differ from their words."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("key", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("resets_at", models.BigIntegerField(help_text="Unix time.")),
                ("spent", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Dictionary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        help_text="The code that browsers send, such as sv or pt-br.",
                        max_length=12,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[a-z]{2,3}(-[a-z0-9]{2,8})?\\Z",
                                "Use a lower-case code such as sv or pt-br.",
                            )
                        ],
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="In the language itself, such as Svenska.", max_length=50
                    ),
                ),
                (
                    "layout",
                    models.CharField(
                        choices=[("qwerty", "QWERTY"), ("azerty", "AZERTY"), ("qwertz", "QWERTZ")],
                        default="qwerty",
                        max_length=12,
                        verbose_name="keyboard",
                    ),
                ),
                (
                    "folding",
                    models.CharField(
                        choices=[
                            ("plain", "Drop accents (é is e, œ is oe)"),
                            ("german", "Spell out umlauts (ä is ae), and drop other accents"),
                        ],
                        default="plain",
                        max_length=12,
                    ),
                ),
                ("is_active", models.BooleanField(default=False, verbose_name="switched on")),
                (
                    "upgrades",
                    models.CharField(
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
                ("shipped_digest", models.CharField(blank=True, editable=False, max_length=32)),
                (
                    "edition",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.edition",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "dictionaries",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Challenge",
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
                    "kind",
                    models.CharField(
                        choices=[("word-code", "Word Code"), ("secret-word", "Secret Word")],
                        max_length=12,
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("standard", "Standard"), ("hard", "Hard")],
                        default="standard",
                        max_length=12,
                    ),
                ),
                ("secret", models.CharField(max_length=5)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.edition",
                    ),
                ),
            ],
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
            name="Game",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("word-code", "Word Code"), ("secret-word", "Secret Word")],
                        max_length=12,
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("standard", "Standard"), ("hard", "Hard")],
                        default="standard",
                        max_length=12,
                    ),
                ),
                ("secret", models.CharField(max_length=5)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Under way"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("given-up", "Given up"),
                        ],
                        default="playing",
                        max_length=12,
                    ),
                ),
                ("guesses_used", models.PositiveSmallIntegerField(default=0)),
                ("assisted", models.BooleanField(default=False)),
                ("assistants", models.JSONField(blank=True, default=list)),
                (
                    "hinted",
                    models.JSONField(
                        blank=True, default=list, help_text="The facts that hints have told."
                    ),
                ),
                (
                    "notes_stamp",
                    models.CharField(
                        blank=True,
                        help_text="Which browser sent the last notes, and its count.",
                        max_length=20,
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_challenge", models.BooleanField(default=False)),
                ("nickname", models.CharField(blank=True, max_length=40)),
                (
                    "challenge",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="games",
                        to="games.challenge",
                    ),
                ),
                (
                    "edition",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.edition",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guess",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(help_text="From 1.")),
                ("word", models.CharField(max_length=5)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guesses",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(help_text="From 0.")),
                (
                    "colour",
                    models.CharField(
                        choices=[("green", "Green"), ("yellow", "Yellow"), ("grey", "Grey")],
                        max_length=6,
                    ),
                ),
                (
                    "guess",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="games.guess",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_seen", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="games.player",
            ),
        ),
        migrations.AddField(
            model_name="challenge",
            name="maker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="challenges",
                to="games.player",
            ),
        ),
        migrations.CreateModel(
            name="RefusedWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=12)),
                ("text", models.CharField(max_length=5, verbose_name="word")),
                ("times", models.PositiveIntegerField(default=1)),
                ("dismissed", models.BooleanField(db_default=False, default=False)),
            ],
            options={
                "verbose_name": "refused guess",
                "verbose_name_plural": "refused guesses",
                "constraints": [
                    models.UniqueConstraint(fields=("language", "text"), name="refused_word_once")
                ],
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
        migrations.CreateModel(
            name="Word",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=5, verbose_name="word")),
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
                        default="guess",
                        max_length=16,
                    ),
                ),
                (
                    "edited",
                    models.BooleanField(
                        default=False, help_text="Set by an admin, so upgrades leave it as it is."
                    ),
                ),
                (
                    "dictionary",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="words",
                        to="games.dictionary",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="guess",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_guess_a_row"),
        ),
        migrations.AddConstraint(
            model_name="guess",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__range", (1, 10))), name="guess_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(
                fields=("guess", "position"), name="one_note_a_tile"
            ),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.CheckConstraint(
                condition=models.Q(("position__lt", 5)), name="note_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.CheckConstraint(
                condition=models.Q(("colour__in", ["green", "yellow", "grey"])), name="note_colour"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "playing")),
                fields=["player", "kind"],
                name="game_saved",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "playing"), _negated=True),
                fields=["player", "kind", "played_at", "status", "guesses_used", "edition"],
                name="game_finished",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("assisted", False),
                    ("is_challenge", False),
                    ("status", "won"),
                    models.Q(("level", "easy"), _negated=True),
                ),
                fields=["player", "kind", "guesses_used", "played_at", "edition"],
                name="game_record",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "started_at", "edition"], name="game_history"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["edition", "player"], name="game_edition"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["playing", "won", "lost", "given-up"])),
                name="game_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("challenge__isnull", False)),
                fields=("challenge", "player"),
                name="challenge_played_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="word",
            constraint=models.UniqueConstraint(fields=("dictionary", "text"), name="word_once"),
        ),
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
    ]
