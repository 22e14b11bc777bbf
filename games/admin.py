"""Django looks here for the admin."""

from games.dictionaries import admin

__all__ = ["admin"]
