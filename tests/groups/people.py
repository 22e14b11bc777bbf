"""Members who use a group's pages as a browser does."""

import html
import json
import re

from games.engine.alphabets import known
from games.groups import rounds
from games.groups.options import Options
from games.groups.phrases import round_word
from games.models import Game, Member
from tests.playing import MISSES, Visitor


class Screen:
    """A live page, kept as static/js/news.js keeps it."""

    def __init__(self, page):
        self.url, versions = re.search(r'data-news="(.*?)" data-versions="(.*?)"', page).groups()
        self.versions = dict(part.split(":") for part in versions.split())

    @property
    def form(self):
        return {"has": " ".join(self.versions.values())}

    def apply(self, events):
        """Returns the contents that were sent, by id."""
        sent = {}
        for data in re.findall(r"(?m)^data: (.*)", events):
            news = json.loads(data)
            self.versions = {id: v for id, v in self.versions.items() if v not in news["gone"]}
            for id, (version, content) in news["parts"].items():
                self.versions[id], sent[id] = version, content
        return sent


class Person(Visitor):
    link = ""

    def make(self, words="", nickname="Host", **fields):
        data = {"name": "Owls", "nickname": nickname, "words": words, **fields}
        response = self.post("/groups/new/", data)
        assert response.status_code == 302, response.text
        self.link, self.nickname = response.url, nickname
        return self

    def join(self, other, nickname):
        self.link, self.nickname = other.link, nickname
        response = self.post(self.link, {"nickname": nickname})
        assert response.status_code == 302, response.text
        return self

    @property
    def page(self):
        return self.get(self.link).text

    @property
    def controls(self):
        return f"{self.link}members/{Member.objects.present().get(nickname=self.nickname).pk}/"

    def next_game(self, **fields):
        url = self.post(f"{self.link}play/", fields).url
        return Game.objects.get(pk=url.split("/")[2]) if url.startswith("/games/") else None

    def solve(self, *counts, **fields):
        """Play the next words, each in so many guesses. 0 gives up. Returns the last game."""
        for guesses in counts:
            game = self.next_game(**fields)
            misses = [word for word in MISSES if word != game.secret]
            for word in [*misses[: guesses - 1], game.secret] if guesses else []:
                assert self.guess(game, word).status_code == 200
            if not guesses:
                self.give_up(game)
        return game

    def new_round(self, words="", **fields):
        assert self.post(f"{self.link}rounds/new/", {"words": words, **fields}).status_code == 302

    def do(self, action, to=None, **fields):
        return self.post(to.controls if to else f"{self.link}host/", {"do": action, **fields})

    def restore_link(self, member):
        self.do("restore", member)
        return re.search(r"(/g/\w+/restore/)", self.get(member.controls).text)[1]

    def standings(self, hook="member", query=""):
        """Each row's nickname, rank and score."""
        row = rf'data-{hook}="(.*?)" data-rank="(\d*)".*?<td>([^<]*)</td></tr>'
        found = re.findall(row, self.get(self.link + query).text)
        return [(html.unescape(name), int(rank or 0), score) for name, rank, score in found]

    def all_news(self, page=""):
        """What a live page that has nothing is sent."""
        return self.post(f"{self.link}{page}news/").getvalue().decode()

    def catch_up(self, screen):
        return screen.apply(self.post(screen.url, screen.form).getvalue().decode())

    def sign_in(self, user):
        login = {"login": user.email, "password": PASSWORD}
        assert self.post("/accounts/login/", login).status_code == 302
        return self


PASSWORD = "correct horse battery"
SCIENCE = {"food chain": "who eats <whom>", "orbit": "it orbits a star", "ox": "it pulls"}


def set_round(host, words=SCIENCE, **options):
    listed = [round_word(text, known("en"), meaning) for text, meaning in words.items()]
    member = Member.objects.get(nickname=host.nickname)
    return rounds.start(member=member, words=listed, options=Options(**options))
