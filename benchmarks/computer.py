"""How many guesses the computer takes at each strength. A lost word counts as two over the limit.

scripts/uv run python -m benchmarks.computer [--words N] [--language CODE]
"""

import argparse
import os
import random
import time
from statistics import fmean, stdev

import django

from benchmarks import solver_words
from games.engine.rules import RULES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, help="a sample of the answers, not all")
    parser.add_argument("--language", default="en")
    given = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordcode_site.settings")
    django.setup()
    from games.matches.computer import Thinker
    from games.models.groups import score_of_a_loss
    from games.models.matches import Strength

    words, chance = solver_words.shipped(given.language), random.Random(1)
    everyday = sorted(set(words.everyday).intersection(words.answers))
    secrets = chance.sample(words.answers, given.words) if given.words else words.answers
    for rules in RULES.values():
        thinker = Thinker(rules, everyday, words.answers, words.accepted)
        for strength in Strength:
            began = time.process_time()
            games = {secret: thinker.play(secret, strength, chance) for secret in secrets}
            seconds = (time.process_time() - began) / len(games)
            won = [len(moves) for secret, moves in games.items() if moves[-1].word == secret]
            lost = len(games) - len(won)
            scores = won + [score_of_a_loss(rules)] * lost
            misses = [m.word for secret, moves in games.items() for m in moves if m.word != secret]
            plain = fmean(map(set(everyday).__contains__, misses))
            print(
                f"{rules.slug}, {strength}: {fmean(scores):.2f} "
                f"± {stdev(scores) / len(scores) ** 0.5:.2f} guesses, {lost} of {len(games)} lost, "
                f"{plain:.0%} of its misses everyday words, {1000 * seconds:.0f} ms a game"
            )


if __name__ == "__main__":
    main()
