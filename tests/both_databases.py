"""The tests whose outcome can depend on the database, which every run repeats on SQLite.

So is each transactional test, for its locks and migrations. With --full, all are repeated.
"""

FILES = {
    # Hand-written SQL.
    "dictionaries/test_importing.py",
    "dictionaries/test_marks.py",
    "dictionaries/test_unknown_words.py",
    "dictionaries/test_upgrades.py",
    "play/test_guess.py",
    "play/test_keeping.py",
    "play/test_note.py",
    "play/test_start.py",
    "site/test_limits.py",
    # Constraints, and rows that are merged or deleted together.
    "accounts/test_data.py",
    "accounts/test_signing_in.py",
    "dictionaries/test_pruning.py",
    "dictionaries/test_refolding.py",
    "dictionaries/test_two_editors.py",
    "groups/test_storage.py",
    # Sums, dates and order.
    "groups/test_standings.py",
    "matches/test_computer.py",
    "site/test_status.py",
    "stats/test_stats.py",
    # Searching, and values that one database cannot hold.
    "dictionaries/test_admin_requests.py",
    "dictionaries/test_admin_words.py",
    "site/test_errors.py",
}
