from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Word lists"  # All that the admin shows of this app.
