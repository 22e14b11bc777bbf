"""Players who use a match's pages as a browser does."""

import html
import re

from games.models import Game, Match
from tests.groups.people import Person, Screen
from tests.playing import MISSES


class Rival(Person):
    def make(self, nickname="Ann", **fields):
        response = self.post("/matches/new/", {"nickname": nickname, **fields})
        assert response.status_code == 302, response.text
        self.link, self.nickname = Match.objects.latest("pk").group.get_absolute_url(), nickname
        return self

    @property
    def page(self):
        return self.get(self.link, follow=True).text

    def press(self, action):
        """A button that the page offers now."""
        page = self.page
        button = re.search(rf'data-action="{action}"(?: formaction="(.*?)")?>', page)
        assert button, f"There is no button to {action}."
        url = button[1] or re.search(r'action="(/matches/\d+/start/)"', page)[1]
        return self.post(url, {"after": re.search(r'name="after" value="(\d+)"', page)[1]})

    def offers(self):
        part = re.search(r'(?s)<div id="next".*?</div>', self.page)[0]
        return re.findall(r'data-action="(\w+)"(?! disabled)', part)

    def set_word(self, word, **fields):
        return self.post(self.link, {"word": word, **fields})

    @property
    def game(self):
        own = Game.objects.filter(player=self.session["player"]["id"], purpose="match")
        return own.latest("started_at")

    def say(self, *words):
        for word in words:
            assert self.guess(self.game, word).status_code == 200

    def solve(self, guesses):
        secret = self.game.secret
        self.say(*[word for word in MISSES if word != secret][: guesses - 1], secret)

    def everything(self):
        """The board, the match's page, and all the news of each."""
        pages = [self.board(self.game), self.page]
        sent = [self.post(Screen(page).url).getvalue().decode() for page in pages]
        return "\n".join([*pages, *sent])

    def rivals(self):
        found = re.findall(r'data-rival="(.*?)" data-rows="(\d+)"', self.board(self.game))
        return {name: int(rows) for name, rows in found}

    def winner(self):
        """None while it is open, and empty for a draw."""
        found = re.search(r'data-winner="(.*?)"', self.board(self.game))
        return found and html.unescape(found[1])

    def score(self):
        found = re.findall(r'data-member="(.*?)" data-wins="(\d+)"', self.page)
        return {name: int(wins) for name, wins in found}


def race(*names, secret="plant", **fields):
    host = Rival().make(names[0], **fields)
    everyone = [host, *(Rival().join(host, name) for name in names[1:])]
    host.press("start")
    assert len({each.game.secret for each in everyone}) == 1
    Game.objects.filter(purpose="match").update(secret=secret)
    return everyone


def swap(for_bob="plant", for_ann="giant"):
    ann = Rival().make("Ann", format="swap")
    bob = Rival().join(ann, "Bob")
    ann.set_word(for_bob)
    bob.set_word(for_ann)
    return ann, bob
