"""The taps that a learner makes who reads every hint and plays every word that is proposed.

scripts/uv run python -m benchmarks.taps [GAMES]

It follows the panel's own buttons. Opening the panel and "Type it" count, but ENTER does not.
"""

import random
import re
import sys
from statistics import fmean

from benchmarks.coach import empty_site
from games.engine.rules import WORD_CODE

GAMES = 40
NEXT_BUTTON = re.compile(r'<button[^>]* data-step="(\w*)" data-(?:next|agree)([^>]*)>')


class Learner:
    def __init__(self, secret: str) -> None:
        from django.test import Client

        from games.models import Game

        self.secret, self.taps, self.guesses = secret, 0, 0
        self.client = Client(SERVER_NAME="localhost")
        self.url = self.client.post("/games/new/", {"game": WORD_CODE.slug})["Location"]
        Game.objects.filter(pk=self.url.split("/")[2]).update(secret=secret)

    def play(self) -> "Learner":
        word = ""
        while word != self.secret and self.guesses < WORD_CODE.max_guesses:
            word = self.proposed_word()
            self.guesses += 1
            self.client.post(self.url, {"row": self.guesses, "word": word})
        return self

    def proposed_word(self) -> str:
        self.taps += 1
        panel = self.ask("", "")
        while not (word := hook(panel, "type")):
            [(step, rest)] = NEXT_BUTTON.findall(panel)
            self.taps += "data-at-once" not in rest
            panel = self.ask(step, hook(panel, "looked"))
        self.taps += 1
        return word

    def ask(self, step: str, looked: str) -> str:
        url, asked = f"{self.url}hint/", {"step": step, "agreed": True, "looked": looked}
        return (self.client.post(url, asked) if step else self.client.get(url)).content.decode()


def hook(panel: str, name: str) -> str:
    return "".join(re.findall(rf'data-{name}="([^"]*)"', panel))


def main() -> None:
    with empty_site():
        from games.coach import solvers

        number = int(sys.argv[1]) if sys.argv[1:] else GAMES
        secrets = random.Random(12).sample(solvers.for_language(WORD_CODE, "en").answers, number)
        games = [Learner(secret).play() for secret in secrets]
        print(
            f"{number} games: {fmean(game.taps for game in games):.1f} taps and "
            f"{fmean(game.guesses for game in games):.2f} guesses on average."
        )


if __name__ == "__main__":
    main()
