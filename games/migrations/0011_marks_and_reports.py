from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_groups"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="reported",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="The player has called its secret unfair.",
            ),
        ),
        migrations.AddField(
            model_name="setasideword",
            name="mark",
            field=models.CharField(
                choices=[
                    ("ordinary", "Ordinary"),
                    ("everyday", "Everyday"),
                    ("rare", "Rare"),
                    ("name", "Name"),
                ],
                db_default="ordinary",
                default="ordinary",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="word",
            name="mark",
            field=models.CharField(
                choices=[
                    ("ordinary", "Ordinary"),
                    ("everyday", "Everyday"),
                    ("rare", "Rare"),
                    ("name", "Name"),
                ],
                db_default="ordinary",
                default="ordinary",
                max_length=12,
            ),
        ),
        migrations.CreateModel(
            name="ReportedSecret",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=12)),
                ("text", models.CharField(max_length=5, verbose_name="word")),
                ("times", models.PositiveIntegerField(default=0, verbose_name="reports")),
                ("dismissed", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("language", "text"), name="reported_secret_once"
                    )
                ],
            },
        ),
    ]
