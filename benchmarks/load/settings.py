"""The site as it is, plus a bare view to measure it against."""

from wordcode_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load.urls"
