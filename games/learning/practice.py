"""Playing on from a row of a finished game, against another secret that fits."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games.coach.assistance import drawn_from, require_coach
from games.dictionaries import editions
from games.engine.rules import COLOUR_NAMES, Row, score
from games.models import Game, Guess, Practice, Purpose, Status
from games.play import modes
from games.play.locks import lock_player
from games.play.new_games import answers_at
from games.play.notes import Notes, write_notes
from games.refusals import Conflict, Refusal

MOST_UNFINISHED = 5


def practise(*, player_id: int, game_id: UUID, rows: int | None = None) -> Game:
    """Keep the game's first `rows`. By default, as many as it was given itself."""
    # A finished game never changes, so the search for words needs no lock.
    source = get_object_or_404(Game, player_id=player_id, pk=game_id)
    if not source.is_over:
        raise Conflict(_("Finish the game first."))
    require_coach(source)
    rows = modes.of(source).given_rows(source) if rows is None else rows
    if rows > len(source.moves):
        raise Refusal(_("Row %(row)d has not been played.") % {"row": rows})
    if rows > source.last_open_row:
        raise Conflict(_("This game is over."))
    kept = source.rows[:rows]
    fitting = _fitting(source, kept)
    notes = _certain_notes(source, rows, fitting)
    secret = editions.load(source.edition_id).draw(fitting)
    with transaction.atomic():
        lock_player(player_id)
        return _untouched(source, kept) or _begin(source, kept, secret, notes)


def _fitting(source: Game, rows: Sequence[Row]) -> list[str]:
    """After a challenge's or a group's own word, it may be that no answer fits."""
    lexicon = editions.load(source.edition_id)
    clue = source.rules.clue
    for words in (answers_at(source.level, lexicon), drawn_from(source), lexicon.suggestible):
        if found := [w for w in words if all(clue(w, row.word) == row.clue for row in rows)]:
            return found
    raise Conflict(_("No word of the dictionary fits these rows. Try an earlier row."))


def _certain_notes(source: Game, rows: int, fitting: Sequence[str]) -> Notes:
    """Any other note may come from a later row, and be true only of the old secret."""
    return {
        (number, place): note
        for number, move in enumerate(source.moves[:rows], 1)
        for place, note in enumerate(move.notes)
        if note and all(COLOUR_NAMES[score(word, move.word)[place]] == note for word in fitting)
    }


def _untouched(source: Game, rows: Sequence[Row]) -> Game | None:
    """The same practice, not yet played in. So a double click starts one game."""
    alike = Game.objects.filter(
        player_id=source.player_id,
        status=Status.PLAYING,
        kind=source.kind,
        level=source.level,
        edition_id=source.edition_id,
        assisted=False,
        practice__given_rows=F("guesses_used"),
    )
    return next((game for game in alike if game.rows == rows), None)


def _begin(source: Game, rows: Sequence[Row], secret: str, notes: Notes) -> Game:
    _make_room(source.player_id)
    game = Game.objects.create(
        player_id=source.player_id,
        purpose=Purpose.PRACTICE,
        kind=source.kind,
        level=source.level,
        edition_id=source.edition_id,
        secret=secret,
        guesses_used=len(rows),
    )
    Practice.objects.create(game=game, given_rows=len(rows))
    Guess.objects.bulk_create(
        Guess(game=game, number=number, word=row.word) for number, row in enumerate(rows, 1)
    )
    write_notes(game, notes)
    return game


def _make_room(player_id: int) -> None:
    """Delete the unfinished practice that has been left the longest."""
    own = Game.objects.filter(player_id=player_id, status=Status.PLAYING, purpose=Purpose.PRACTICE)
    for game in list(own.select_for_update().order_by("-played_at"))[MOST_UNFINISHED - 1 :]:
        game.delete()
