"""Other people's finished games, made in bulk."""

import psycopg

GAMES_A_PLAYER = 20

_NEW_PLAYERS = """
    INSERT INTO games_player (last_seen)
    SELECT now() FROM generate_series(1, %(players)s) RETURNING id
"""
_NEWEST_PLAYER = "SELECT max(id) AS id FROM games_player"
_FILL = """
    WITH players AS ({}), games AS (
        INSERT INTO games_game
        SELECT copy.*
        FROM (SELECT game FROM games_game AS game LIMIT 1) AS one (model), players,
            generate_series(1, %(each)s) AS n,
            jsonb_populate_record(model, jsonb_build_object(
                'id', md5(players.id || '.' || n), 'player_id', players.id,
                'status', 'won', 'guesses_used', 5, 'started_at', now() - n * interval '1 hour'
            )) AS copy
        RETURNING id
    ), guesses AS (
        INSERT INTO games_guess (game_id, number, word)
        SELECT games.id, number, 'stare' FROM games, generate_series(1, 5) AS number
        RETURNING id, number
    )
    INSERT INTO games_note (guess_id, position, colour)
    SELECT id, 0, 'grey' FROM guesses WHERE number = 1
"""


def fill(url: str, *, games: int) -> None:
    """Add games, each with five guesses and a note, until there are this many."""
    with psycopg.connect(url) as connection:
        [(stored,)] = connection.execute("SELECT count(*) FROM games_game")
    _add(url, _NEW_PLAYERS, players=(games - stored) // GAMES_A_PLAYER, each=GAMES_A_PLAYER)


def fill_newest_player(url: str, *, games: int) -> None:
    _add(url, _NEWEST_PLAYER, each=games)


def _add(url: str, owners: str, **numbers: int) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SET session_replication_role = replica")  # No foreign-key checks.
        connection.execute(_FILL.format(owners).encode(), numbers)
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")
