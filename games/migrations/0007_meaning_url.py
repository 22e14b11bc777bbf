from django.db import migrations, models

import games.models.dictionaries


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_set_aside_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="dictionary",
            name="meaning_url",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="The end of a game links to it, with the secret in the place of {word}. Leave it empty for the language's Wiktionary.",
                max_length=300,
                validators=[games.models.dictionaries.validate_meaning_url],
                verbose_name="address of meanings",
            ),
        ),
    ]
