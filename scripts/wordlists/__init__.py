"""Builds the word lists in fixtures/words from Debian's spelling dictionaries."""
