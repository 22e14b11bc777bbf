"""Makes scripts.wordlists importable under one name, which mypy needs."""
