"""The search, against trying everything."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cache

import pytest

from games.engine.alphabets import known
from games.engine.rules import RULES
from games.engine.solver import Options, Solver, play_all
from tests.engine.alphabets import SEVERAL, rewritten


def brute_force(rules, answers, words, aim, hard):
    """The best (total, losses, worst) for each first guess, by the plain rule and no cut-offs."""
    clue = cache(rules.clue)

    @cache
    def split(guess, among):
        groups = defaultdict(list)
        for word in among:
            if word != guess:
                groups[clue(word, guess)].append(word)
        return {seen: tuple(group) for seen, group in groups.items()}

    def outcomes(secrets, allowed, left):
        found = {}
        for guess in secrets if left == 1 or len(secrets) == 1 else allowed:
            groups = split(guess, secrets)
            if secrets in groups.values():
                continue
            total, losses, worst = len(secrets), int(left < 1 and guess in secrets), 1
            for seen, group in groups.items():
                still = split(guess, allowed)[seen] if hard else allowed
                later = best(group, still, max(0, left - 1))
                total, losses, worst = total + later[0], losses + later[1], max(worst, 1 + later[2])
            found[guess] = total, losses, worst
        return found

    @cache
    def best(secrets, allowed, left):
        return min(outcomes(secrets, allowed, left).values(), key=lambda each: merit(aim, each))

    return outcomes(tuple(answers), tuple(words), rules.max_guesses)


def merit(aim, outcome):
    total, losses, worst = outcome
    return (total, losses) if aim == "average" else (losses, worst, total)


def lookalikes(seed):
    """Words that differ in few letters, so that no guess splits them cleanly."""
    chance = random.Random(seed)
    family, probes = set(), set()
    while len(family) < 14:
        family.add(chance.choice("bcdfghlm") + chance.choice("aaai") + "tt" + chance.choice("eys"))
    while len(probes) < 12:
        probes.add("".join(chance.choices("abcdefghilmstyz", k=5)))
    return sorted(family), sorted(family | probes)


def outcome_of(suggestion, size):
    losses = round((1 - suggestion.win_chance) * size)
    return round(suggestion.expected * size), losses, suggestion.worst


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("aim", ["average", "safe"])
@pytest.mark.parametrize("hard", [False, True], ids=["free", "hard"])
@pytest.mark.parametrize("left", [1, 2, 3, 6])
def test_the_search_finds_what_brute_force_finds(game, aim, hard, left):
    rules = replace(RULES[game], max_guesses=left)
    cases = zip(map(known, SEVERAL[:1] + SEVERAL[-2:]), ("live", "deep", "live"), strict=True)
    for seed, (alphabet, effort) in enumerate(cases):
        answers, words = (rewritten(each, alphabet) for each in lookalikes(seed))
        truth = brute_force(rules, answers, words, aim, hard)
        options = Options(aim=aim, effort=effort, hard=hard)
        suggestions = Solver(rules, answers, words, alphabet=alphabet).suggest([], options)
        merits = [merit(aim, outcome_of(each, len(answers))) for each in suggestions]
        assert merits[0] == min(merit(aim, outcome) for outcome in truth.values())
        assert merits == sorted(merit(aim, truth[each.word]) for each in suggestions)


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("hard", [False, True], ids=["free", "hard"])
def test_following_the_suggestions_gives_the_figures_promised(game, hard):
    rules = replace(RULES[game], max_guesses=3)
    answers, words = lookalikes(7)
    solver, options = Solver(rules, answers, words), Options(aim="safe", hard=hard)
    paths = list(play_all(rules, lambda rows: solver.best_guess(rows, options), answers))
    lengths = [len(path) for path in paths]
    assert sorted(path[-1] for path in paths) == answers
    played = (sum(lengths), sum(length > 3 for length in lengths), max(lengths))
    assert outcome_of(solver.suggest([], options)[0], len(answers)) == played
