"""Backups. Whichever database a site uses, its backup holds a SQLite copy and the secret key."""
