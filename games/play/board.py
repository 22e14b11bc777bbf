"""A game as a template may see it. The secret and the true colours appear only once it is over."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise, repeat
from typing import NamedTuple
from uuid import UUID

from django.db.models import Subquery

from games.dictionaries import editions, meanings
from games.dictionaries.editions import Lexicon
from games.engine.alphabets import A_TO_Z, Alphabet
from games.engine.rules import (
    BLANK,
    COLOUR_NAMES,
    WORD_LENGTH,
    Clue,
    Counts,
    Row,
    Rules,
    marks_of,
    score,
)
from games.models import Assistant, Colour, Dictionary, Game, Level, NotedGuess, Status, Word
from games.play import modes, share
from games.play.modes import Link, Mode
from games.play.share import Share


class Tile(NamedTuple):
    letter: str = ""
    colour: str = ""  # The note in Word Code, the clue in Secret Word.
    true_colour: str = ""


class Key(NamedTuple):
    letter: str
    colour: str


@dataclass(frozen=True)
class Line:
    """One row of the grid, played or not."""

    number: int
    word: str = ""
    tiles: Sequence[Tile] = (Tile(),) * WORD_LENGTH
    counts: Counts | None = None
    notes_disagree: bool = False
    alphabet: Alphabet = A_TO_Z
    marks: Mapping[int, str] = field(default_factory=dict)

    @property
    def reveals(self) -> bool:
        return BLANK in self.word

    @property
    def shown(self) -> str:
        """Each word of a phrase may end in a final form."""
        ends = [place for place, marks in self.marks.items() if marks.strip("'")]
        spans = pairwise([0, *ends, len(self.word)])
        return "".join(self.alphabet.show(self.word[start:end]) for start, end in spans)


@dataclass(frozen=True)
class Board:
    id: UUID
    name: str
    rules: Rules
    level: Level
    status: str
    is_over: bool
    assisted: bool
    assistants: list[str]
    lexicon: Lexicon
    played: list[Line]
    secret: str
    phrase: str
    length: int
    marks: Mapping[int, str]
    mode: Mode
    tag: str
    uses_dictionary: bool
    price_of_help: str

    @property
    def alphabet(self) -> Alphabet:
        return self.lexicon.alphabet

    @property
    def lines(self) -> list[Line]:
        unplayed = range(self.next_row, self.rules.max_guesses + 1)
        tiles = [Tile()] * self.length
        return self.played + [Line(number, tiles=tiles, marks=self.marks) for number in unplayed]

    @property
    def next_row(self) -> int:
        return len(self.played) + 1

    @property
    def was_cut_short(self) -> bool:
        return cut_short(self.status, self.played, self.rules)

    @property
    def back(self) -> Link:
        return self.mode.back(self.id)

    @property
    def takes_notes(self) -> bool:
        return not (self.rules.shows_colours or self.is_over)

    @property
    def assistant_choices(self) -> list[Assistant]:
        return list(Assistant)

    @property
    def offers_hints(self) -> bool:
        return self.uses_dictionary and not (self.mode.no_hints or self.is_over)

    @property
    def spelling(self) -> str:
        return self.lexicon.spell(self.secret)

    @property
    def revealed(self) -> str:
        return self.lexicon.display(self.phrase or self.secret)

    @property
    def keyboard(self) -> list[list[Key]]:
        tiles = {(tile.letter, tile.colour) for line in self.played for tile in line.tiles}
        # Better colours come later and overwrite. Of the notes, only dark ones reach the keys.
        shown = ("grey", "yellow", "green") if self.rules.shows_colours else ("grey",)
        colours = {letter: c for c in shown for letter, colour in tiles if colour == c}
        rows = self.alphabet.key_rows
        return [[Key(letter, colours.get(letter, "")) for letter in row] for row in rows]


def of(game: Game) -> Board:
    lexicon, mode = editions.load(game.edition_id), modes.of(game)
    played = [_played(game, n, move, lexicon.alphabet) for n, move in enumerate(game.moves, 1)]
    return Board(
        id=game.pk,
        name=mode.name(game),
        rules=mode.rules(game),
        level=Level(game.level),
        status=game.status,
        is_over=game.is_over,
        assisted=game.assisted,
        assistants=game.assistants,
        lexicon=lexicon,
        played=with_marks(played, game.phrase),
        secret=game.secret if game.is_over else "",
        phrase=game.phrase if game.is_over else "",
        length=game.length,
        marks=marks_of(game.phrase),
        mode=mode,
        tag=mode.tag(game),
        uses_dictionary=mode.uses_dictionary(game),
        price_of_help="" if game.is_over or game.assisted else mode.price_of_help(game),
    )


def cut_short(status: str, played: Sequence[Line], rules: Rules) -> bool:
    """Lost with guesses to spare, as when a host closes its round."""
    return status == Status.LOST and len(played) < rules.max_guesses


def line(
    number: int,
    word: str,
    clue: Clue | None = None,
    notes: Sequence[str] = (),
    *,
    alphabet: Alphabet = A_TO_Z,
) -> Line:
    """A row from its clue alone, for pages that show rows outside a game."""
    colours = _names(clue) if isinstance(clue, str) else chain(notes, repeat(""))
    counts = clue if isinstance(clue, Counts) else None
    tiles = [Tile() if tile.letter == BLANK else tile for tile in map(Tile, word, colours)]
    return Line(number, word, tiles, counts, alphabet=alphabet)


def lines(rows: Iterable[Row], alphabet: Alphabet = A_TO_Z) -> list[Line]:
    return [line(number, *row, alphabet=alphabet) for number, row in enumerate(rows, 1)]


def with_marks(lines: list[Line], phrase: str) -> list[Line]:
    return [replace(each, marks=marks_of(phrase)) for each in lines] if phrase else lines


def _played(game: Game, number: int, move: NotedGuess, alphabet: Alphabet) -> Line:
    clue = game.rules.clue(game.secret, move.word)
    if not isinstance(clue, Counts):
        return line(number, move.word, clue, alphabet=alphabet)
    truth = _names(score(game.secret, move.word)) if game.is_over else repeat("")
    checked = Assistant.CHECK_NOTES in game.assistants and not game.is_over
    tiles = [
        Tile(letter, note, "" if letter == BLANK else colour)
        for letter, note, colour in zip(move.word, move.notes, truth, strict=False)
    ]
    return Line(number, move.word, tiles, clue, checked and _disagree(move.notes, clue), alphabet)


def _names(colours: str) -> list[str]:
    return [COLOUR_NAMES[colour] for colour in colours]


def _disagree(notes: list[str], counts: Counts) -> bool:
    return any(notes.count(colour) > most for colour, most in zip(Colour, counts, strict=True))


class Ending(NamedTuple):
    is_record: bool
    definition: str
    meaning_url: str
    is_answer: bool  # Only an answer can be reported as unfair.
    reported: bool
    share: Share | None


def ending(game: Game) -> Ending:
    """Of a finished game. Its meaning is the dictionary's as it stands, not the edition's."""
    lexicon = editions.load(game.edition_id)
    wins = Game.objects.filter(player_id=game.player_id, kind=game.kind).best_first()
    dictionary = Dictionary.objects.filter(language=lexicon.language)
    word = Word.objects.filter(dictionary__language=lexicon.language, text=game.secret)
    # As subqueries, they cost a winning guess one statement.
    asked = wins.values("pk")[:1], dictionary.values("meaning_url"), word.values("definition")
    row = Game.objects.filter(pk=game.pk)
    found = row.values_list(*map(Subquery, asked), "reported", "challenge__token").first()
    best, address, definition, reported, token = found or (None, "", None, False, None)
    return Ending(
        is_record=best == game.pk,
        definition=meanings.definition(lexicon.language, game.secret, definition),
        meaning_url=meanings.url(lexicon, game.phrase or game.secret, address),
        is_answer=game.secret in lexicon.answers,
        reported=reported,
        share=share.of(game, token) if modes.of(game).counts(game) else None,
    )
