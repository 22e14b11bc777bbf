"""A match as one player may see it, and the parts of its live pages.

This is the one place that decides who sees a letter. Templates get only what is made here.
"""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games import news
from games.dictionaries import editions
from games.engine.rules import RULES, WORD_CODE, WORD_LENGTH, Counts, Row, count
from games.groups.group_games import topic
from games.matches.actions import is_ready
from games.matches.bouts import Side
from games.matches.state import State
from games.models import Member
from games.models.matches import COMPUTER
from games.play import board

HIDDEN = "?" * WORD_LENGTH


class Card(NamedTuple):
    """One side's board."""

    member_id: int
    name: str
    status: str
    edition_id: str
    rows: tuple[Row, ...]
    word: str
    own_game: UUID | None
    is_away: bool
    cannot_win: bool
    is_winner: bool
    has_review: bool

    @property
    def lines(self) -> list[board.Line]:
        return board.lines(self.rows, editions.load(self.edition_id).alphabet)

    @property
    def last_line(self) -> board.Line | None:
        return self.lines[-1] if self.rows else None

    @property
    def counts(self) -> Counts:
        """Of the last row."""
        clue = self.rows[-1].clue
        return clue if isinstance(clue, Counts) else count(clue)


class Seat(NamedTuple):
    name: str
    is_mine: bool
    wins: int
    is_ready: bool
    is_away: bool
    has_left: bool


class Next(NamedTuple):
    """What the player can do now."""

    match_id: int
    after: int
    step: str
    can_start: bool = False
    can_keep: bool = False
    is_alone: bool = False
    game_id: UUID | None = None


def sees_letters(state: State, member_id: int, side: Side) -> bool:
    own = state.standing.of(member_id)
    if not own:  # Sitting this one out.
        return state.standing.is_over
    return own.is_over or state.match.is_swap or side.member_id == member_id


def name_of(state: State, member_id: int) -> str:
    member = state.members.get(member_id)
    return member.nickname if member else _("Computer") if member_id == COMPUTER else "?"


def _cards(state: State, me: int) -> list[Card]:
    """The player's own comes first."""
    standing, rules, cards = state.standing, RULES[state.match.group.kind], []
    for side in sorted(standing.sides, key=lambda side: side.member_id != me):
        is_mine, is_seen = side.member_id == me, sees_letters(state, me, side)
        if is_seen:
            rows = rules.rows(side.secret, side.words)
        else:  # Counts in either game: the places of colours would help with the same word.
            rows = [Row(HIDDEN, WORD_CODE.clue(side.secret, word)) for word in side.words]
        is_known = is_seen and side.is_over
        card = Card(
            member_id=side.member_id,
            name=name_of(state, side.member_id),
            status=side.status,
            edition_id=side.edition_id,
            rows=tuple(rows),
            word=editions.load(side.edition_id).display(side.secret) if is_known else "",
            own_game=side.game_id if is_mine else None,
            is_away=not (is_mine or side.is_over) and state.is_away(side.member_id),
            cannot_win=standing.cannot_win(side),
            is_winner=side == standing.winner,
            has_review=is_known and bool(rows),
        )
        cards.append(card)
    return cards


def _seats(state: State, me: int) -> tuple[Seat, ...]:
    wins = state.wins
    seats = [
        Seat(
            name=member.nickname,
            is_mine=pk == me,
            wins=wins.get(pk, 0),
            is_ready=is_ready(state.match, member),
            is_away=pk != me and state.is_away(pk),
            has_left=not member.is_present,
        )
        for pk, member in state.members.items()
        if (pk in wins if state.latest else member.is_present)
    ]
    if state.match.computer:
        name = name_of(state, COMPUTER)
        seats.append(Seat(name, False, wins.get(COMPUTER, 0), False, False, False))
    return tuple(seats)


def needs_word(state: State, member: Member) -> bool:
    has_asked = not state.latest or str(member.pk) in state.match.ready
    return state.match.is_swap and has_asked and not is_ready(state.match, member)


def _next(state: State, member: Member) -> Next:
    match = state.match
    is_alone = len(state.present) == 1 and not match.computer
    now = Next(match.pk, state.number, "", is_alone=is_alone)
    if side := state.game_to_play(member.pk):
        return now._replace(step="play", game_id=side.game_id)
    if state.is_kept:
        return now._replace(step="group")
    if state.bout != state.latest:
        return now._replace(step="back")
    if not state.standing.is_over:
        return now._replace(step="claim" if state.may_claim(member.pk) else "wait")
    if state.latest and is_alone:
        return now._replace(step="deserted")
    if needs_word(state, member):
        return now._replace(step="word")
    if not state.latest:
        return now._replace(step="wait" if match.is_swap else "start", can_start=not is_alone)
    if not is_ready(match, member):
        return now._replace(step="rematch", can_keep=not match.computer)
    ready = sum(is_ready(match, each) for each in state.present)
    return now._replace(step="wait", can_start=ready > 1)


def _note(state: State, me: int) -> str:
    """For under the grid."""
    standing, own = state.standing, state.standing.of(me)
    if not own or not standing.cannot_win(own):
        return ""
    if standing.can_only_draw(own):
        return _("You can no longer win, but you can still draw.")
    return _("You can no longer win, but you can finish your word.")


def _render(name: str, **context: object) -> str:
    return _render_once(name, get_language(), *context.items())


@lru_cache(maxsize=2048)
def _render_once(name: str, language: str, *context: tuple[str, object]) -> str:
    """A guess changes little of what the players see, so most parts are drawn as before."""
    template = "groups/seats.html" if name == "seats" else f"matches/parts/{name}.html"
    return render_to_string(template, dict(context)).strip()


@lru_cache(maxsize=512)
def _last_read(token: str, number: int | None) -> list[State]:
    """It outlasts a stream, because a page connects again every twenty seconds."""
    return []


class Screen:
    """The match's own page or, with the `number` of a bout, the player's board in that bout."""

    def __init__(self, member: Member, number: int | None = None) -> None:
        self.member, self.number = member, number

    def parts(self, state: State) -> news.Parts:
        me = self.member.pk
        cards, own = tuple(_cards(state, me)), state.standing.of(me)
        drawn = dict.fromkeys(("verdict", "seats", "next", "boards"), "")
        if not self.number or not own or own.is_over:
            drawn = self._summary(state, cards)
        if self.number:
            rivals = tuple(card for card in cards if card.member_id != me)
            is_playing = bool(own and not own.is_over)
            drawn |= {
                "rivals": _render("rivals", cards=rivals, is_swap=state.match.is_swap),
                "watched": _render("boards", id="watched", cards=rivals) if is_playing else "",
                "match-note": _render("note", note=_note(state, me)),
            }
        return news.parts({id: html or f'<div id="{id}"></div>' for id, html in drawn.items()})

    def _summary(self, state: State, cards: tuple[Card, ...]) -> dict[str, str]:
        drawn = {
            "seats": _render("seats", seats=_seats(state, self.member.pk), scores=state.number > 0),
            "next": _render("next", next=_next(state, self.member)),
            "verdict": "",
            "boards": "",
        }
        if state.bout and cards:
            place = {"match_id": state.match.pk, "number": state.bout.number}
            drawn["boards"] = _render("boards", id="boards", cards=cards, **place)
        if cards and state.standing.is_over:
            winner = next((card for card in cards if card.is_winner), None)
            drawn["verdict"] = _render("verdict", winner=winner, is_tie=state.standing.is_tie)
        return drawn

    def stream(self, request: HttpRequest) -> StreamingHttpResponse:
        member = self.member
        return news.stream(request, topic(member.group_id), self._draw, present_as=member.pk)

    def _draw(self, shared: news.Shared) -> news.Parts | None:
        def read() -> State:
            kept = _last_read(self.member.group.token, self.number)
            if kept:
                state = kept[0].read_again(self.number, shared.present)
            else:
                state = State.read(self.member.group_id, self.number)
            kept[:] = [state]
            return state

        state = shared.get(("match", self.number), read)
        now = state.members.get(self.member.pk)
        is_the_same = now and now.is_present and now.player_id == self.member.player_id
        return self.parts(state) if is_the_same else None
