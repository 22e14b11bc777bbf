"""Random guesses, notes, new games, sign-ins and dictionary edits, against a simple model."""

import re
from dataclasses import dataclass, field

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from accounts.models import User
from games.dictionaries import editions
from games.models import Game, Role
from tests.playing import Visitor, make_dictionary, stored

WORDS = ["plant", "giant", "stare", "store", "horde", "fumes", "geese", "eerie"]
ROWS = {"word-code": 10, "secret-word": 6}
EMAILS = ["ada@example.org", "bo@example.org"]
PASSWORD = "correct horse battery"

browsers = st.sampled_from([0, 1])
kinds = st.sampled_from(list(ROWS))
words = st.sampled_from(WORDS)
picks = st.integers(0, 3)


@dataclass
class ModelGame:
    stored: Game
    owner: object
    accepted: set
    status: str = "playing"
    rows: list = field(default_factory=list)


class Site(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.roles = dict.fromkeys(WORDS[:3], Role.ANSWER) | dict.fromkeys(WORDS[3:], Role.GUESS)
        self.dictionary = make_dictionary("en", "English", answers=WORDS[:3], guesses=WORDS[3:])
        for email in EMAILS:
            User.objects.create_user(email, PASSWORD)
        self.browsers = [Visitor(), Visitor()]
        self.owners = [object(), object()]  # A guest is an object, and an account its email.
        self.games = []  # The one played last comes first.

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def owned(self, browser, kind, status):
        wanted = (self.owners[browser], kind, status)
        return [g for g in self.games if (g.owner, g.stored.kind, g.status) == wanted]

    def touch(self, game):
        self.games = [game, *(other for other in self.games if other is not game)]

    def pick(self, browser, pick):
        """Mostly a game of the browser's own, and sometimes anyone's."""
        own = [game for game in self.games if game.owner == self.owners[browser]]
        games = own if own and pick < 3 else self.games
        return games[pick // 2 % len(games)] if games else None

    @rule(browser=browsers, kind=kinds)
    def start(self, browser, kind):
        fields = {}
        for saved in self.owned(browser, kind, "playing")[:1]:
            fields["giving_up"] = saved.stored.pk
            saved.status = "given-up"
        game = self.browsers[browser].start(kind, secret=None, **fields)
        assert self.roles[game.secret] == Role.ANSWER
        accepted = {word for word, role in self.roles.items() if role != Role.REMOVED}
        # The draw is truly random, and a run must repeat itself, so the test settles the secret.
        game.secret = next(word for word, role in self.roles.items() if role == Role.ANSWER)
        game.save()
        self.touch(ModelGame(game, self.owners[browser], accepted))

    @rule(browser=browsers, pick=picks, played=st.lists(words, max_size=6), behind=st.booleans())
    def guess(self, browser, pick, played, behind):
        game = self.pick(browser, pick)
        for word in played if game else []:
            row = max(1, len(game.rows) + 1 - (behind and word == played[0]))
            status = self.browsers[browser].guess(game.stored, word, row).status_code
            assert status == self.model_guess(browser, game, row, word)

    def model_guess(self, browser, game, row, word):
        earlier = [played for played, _ in game.rows]
        if game.owner != self.owners[browser]:
            return 404
        if row <= len(earlier):
            return 200 if earlier[row - 1] == word else 409
        if game.status != "playing":
            return 409
        if word not in game.accepted or word in earlier:
            return 422
        game.rows.append((word, [""] * 5))
        if word == game.stored.secret:
            game.status = "won"
        elif row == ROWS[game.stored.kind]:
            game.status = "lost"
        self.touch(game)
        return 200

    @rule(
        browser=browsers,
        pick=picks,
        row=st.integers(1, 2),
        place=st.integers(0, 1),
        colour=st.sampled_from(["green", "yellow", "grey", ""]),
    )
    def note(self, browser, pick, row, place, colour):
        if not (game := self.pick(browser, pick)):
            return
        response = self.browsers[browser].note(game.stored, f"{row}.{place + 1}.{colour or 'none'}")
        mine = (game.owner, game.stored.kind, game.status)
        allowed = mine == (self.owners[browser], "word-code", "playing") and row <= len(game.rows)
        assert response.status_code in ({204} if allowed else {400, 404, 409})
        if allowed:
            game.rows[row - 1][1][place] = colour
            self.touch(game)

    @rule(browser=browsers, email=st.sampled_from(EMAILS))
    def sign_in_or_out(self, browser, email):
        visitor, before = self.browsers[browser], self.owners[browser]
        if before in EMAILS:
            visitor.post("/accounts/logout/")
            self.owners[browser] = object()
            return
        assert visitor.post("/accounts/login/", {"login": email, "password": PASSWORD}).url == "/"
        self.owners[browser] = email
        for game in self.games:
            if game.owner is before:
                game.owner = email

    @rule(word=words, role=st.sampled_from(list(Role)))
    def edit_dictionary(self, word, role):
        if Role.ANSWER in (self.roles | {word: role}).values():
            with editions.editing(self.dictionary):
                self.dictionary.words.filter(text=word).update(role=role)
            self.roles[word] = role

    @invariant()
    def the_database_holds_the_model(self):
        statuses = {game.stored.pk: game.status for game in self.games}
        assert dict(Game.objects.values_list("pk", "status")) == statuses
        assert [stored(game.stored) for game in self.games] == [game.rows for game in self.games]

    @invariant()
    def each_start_screen_shows_its_own_records_and_saved_games(self):
        for browser, visitor in enumerate(self.browsers):
            page = visitor.get("/").text
            wins = [[len(g.rows) for g in self.owned(browser, kind, "won")] for kind in ROWS]
            assert re.findall(r'data-record="(\d+)"', page) == [str(min(w)) for w in wins if w]
            saved = [g.stored.pk for kind in ROWS for g in self.owned(browser, kind, "playing")[:1]]
            assert re.findall(r'"continue" href="/games/(.*?)/"', page) == list(map(str, saved))


def test_the_site_behaves_as_the_model_does(db, pytestconfig):
    runs = 5 if pytestconfig.getoption("--full") else 2
    steps = settings(
        max_examples=runs, stateful_step_count=40, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(Site, settings=steps)
