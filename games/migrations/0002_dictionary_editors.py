from django.apps.registry import Apps
from django.db import migrations

GROUP = "Dictionary editors"
ALLOWED = {
    "dictionary": ["view", "add", "change"],
    "word": ["view", "add", "change"],
    "refusedword": ["view", "change"],
}


def create_group(apps: Apps, schema_editor: object) -> None:
    # Django creates permissions only after the last migration, and keeps those that it finds.
    group, _ = apps.get_model("auth", "Group").objects.get_or_create(name=GROUP)
    types = apps.get_model("contenttypes", "ContentType").objects
    for model, actions in ALLOWED.items():
        content_type, _ = types.get_or_create(app_label="games", model=model)
        noun = apps.get_model("games", model)._meta.verbose_name
        for action in actions:
            permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
                content_type=content_type,
                codename=f"{action}_{model}",
                defaults={"name": f"Can {action} {noun}"},
            )
            group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("games", "0001_initial"),
    ]

    operations = [migrations.RunPython(create_group, migrations.RunPython.noop)]
