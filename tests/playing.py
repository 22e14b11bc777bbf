"""A small dictionary, and a player who uses the site as the board's script does."""

import re

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.engine.alphabets import known
from games.models import Dictionary, Game, Role, sql

ANSWERS = """
    await giant plait plant stare store horde plain float feast those geese taste cramp crank
    crash crawl crazy franc polar molar solar favor trace admin eerie
""".split()  # noqa: SIM905
GUESSES = ["fumes", "balsa", "seats", "beats", "slink", "snaky", "salet"]
NEVER_SUGGESTED = ["pshaw"]
PLANT_GAME = ["stare", "store", "horde", "fumes", "plain", "plant"]
MISSES = ["cramp", "crank", "crash", "crawl", "crazy", "franc", "polar", "molar", "solar", "favor"]

SCRIPT = {"X-Requested-With": "fetch"}


def make_dictionary(language, name, *, answers, guesses=(), never_suggested=(), **fields):
    dictionary = Dictionary.objects.create(language=language, name=name, is_active=True, **fields)
    roles = {Role.ANSWER: answers, Role.GUESS: guesses, Role.NEVER_SUGGESTED: never_suggested}
    for role, words in roles.items():
        spellings = {dictionary.alphabet.fold(word): word for word in words}
        sql.put_words(dictionary.pk, [*spellings], role=role, spellings=spellings, edited=False)
    return dictionary


FOREIGN_WORDS = {
    "sv": "hälla hålla halla björn smörj kaffe",
    "tr": "balık kadın çiçek şeker soğuk kitap",
    "ru": "книга город чайка актёр слово лодка",
    "el": "λόγος κήπος πόρτα σπίτι τοπίο ήλιος",
    "he": "שולחן מחברת ילדים מדינה עיתון שולחת",
    "sk": "kočka večer dvere mesto kniha ľudia",
}


def make_foreign(language):
    """A dictionary in the language's own alphabet, which a browser in that language gets."""
    answers, alphabet = FOREIGN_WORDS[language].split(), known(language).as_data()
    return make_dictionary(language, language.title(), answers=answers, own_alphabet=alphabet)


def rig(url, secret):
    """Choose the secret of the game at `url`, which no player can."""
    game_id = re.search(r"/games/([^/]+)/", url)[1]
    Game.objects.filter(pk=game_id).update(secret=secret)
    return Game.objects.get(pk=game_id)


def stored(game):
    """The game as the database has it now: each guess with its notes."""
    return [(move.word, move.notes) for move in Game.objects.get(pk=game.pk).moves]


def statements(action):
    """The SQL that `action` runs. In a transactional test, BEGIN and COMMIT are among it."""
    with CaptureQueriesContext(connection) as captured:
        action()
    return [query["sql"] for query in captured]


class Visitor(Client):
    def start(self, kind="word-code", secret="plant", **fields):
        response = self.post("/games/new/", {"game": kind, **fields})
        assert response.status_code == 302, response.text
        assert "start-anew" not in response.url
        if secret:
            return rig(response.url, secret)
        return Game.objects.get(pk=response.url.split("/")[2])

    def guess(self, game, word, row=None):
        row = row or game.guesses.count() + 1
        return self.post(game.get_absolute_url(), {"row": row, "word": word}, headers=SCRIPT)

    def note(self, game, *notes):
        return self.post(f"/games/{game.pk}/notes/", {"note": notes}, headers=SCRIPT)

    def give_up(self, game):
        return self.post(f"/games/{game.pk}/give-up/")

    def play(self, words, kind="word-code", secret="plant", **fields):
        game = self.start(kind, secret, **fields)
        for word in words:
            assert self.guess(game, word).status_code == 200
        return Game.objects.get(pk=game.pk)

    def win_in(self, guesses, kind="word-code", **fields):
        return self.play([*MISSES[: guesses - 1], "plant"], kind, **fields)

    def board(self, game):
        return self.get(game.get_absolute_url()).text

    def records(self):
        cards = self.get("/").text.split('data-game="')[1:]
        found = {card.split('"')[0]: re.search(r'data-record="(\d+)"', card) for card in cards}
        return {kind: int(match[1]) for kind, match in found.items() if match}
