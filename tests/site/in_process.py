"""An installation's commands, run in the test's own process, which has already loaded Django."""

import io
import os
from contextlib import chdir, closing
from unittest import mock

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from wordcode_site import databases


def call(site, *arguments, **environment):
    """Returns what was printed. Of the site's settings, it has the folder, database and key."""
    environment = {"DATABASE_URL": "", "SECRET_KEY": ""} | site.environment | environment
    key = environment["SECRET_KEY"] or (site.folder / "secret-key").read_text().strip()
    said, complained, usual = io.StringIO(), io.StringIO(), connections[DEFAULT_DB_ALIAS]
    with (
        mock.patch.dict(os.environ, environment),
        override_settings(DATA_DIR=site.folder, SECRET_KEY=key),
        chdir(site.folder),
    ):
        theirs = ConnectionHandler(
            {DEFAULT_DB_ALIAS: databases.configured(site.folder, timeout=10)}
        )
        connections[DEFAULT_DB_ALIAS] = theirs[DEFAULT_DB_ALIAS]
        ContentType.objects.clear_cache()  # Each database numbers them in its own way.
        try:
            with closing(theirs[DEFAULT_DB_ALIAS]):
                call_command(*map(str, arguments), stdout=said, stderr=complained)
        finally:
            connections[DEFAULT_DB_ALIAS] = usual
            ContentType.objects.clear_cache()
    return said.getvalue(), complained.getvalue()


class Commands:
    """What the `here` fixture gives."""

    def output(self, site, *arguments, **environment):
        return call(site, *arguments, **environment)[0]

    def succeed(self, site, *arguments, **environment):
        said, complained = call(site, *arguments, **environment)
        assert complained == ""
        return said

    def refusal(self, site, *arguments, **environment):
        with pytest.raises(CommandError) as refused:
            call(site, *arguments, **environment)
        return str(refused.value)
