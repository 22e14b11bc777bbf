"""The usual settings, with the routes of news_routes.py."""

from tests.few_languages import *  # noqa: F403

ROOT_URLCONF = "tests.site.news_routes"
