from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "wordcode_site"
    verbose_name = "Site"
