from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_one_address"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="assistants",
            field=models.CharField(blank=True, db_default="", default="", max_length=60),
        ),
        migrations.AddField(
            model_name="user",
            name="level",
            field=models.CharField(blank=True, db_default="", default="", max_length=12),
        ),
    ]
