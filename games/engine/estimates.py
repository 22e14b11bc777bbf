"""How much play is left, judged by the number of candidates alone."""

import math

from games.engine.rules import Rules


def likely_total(rules: Rules, size: int) -> float:
    """The guesses that it usually takes, in all, to find each of `size` candidates."""
    if size <= 2:
        return max(0, 2 * size - 1)
    # Fitted to the totals that the search reaches on English dictionaries.
    base, growth = (1.52, 0.17) if rules.shows_colours else (1.28, 0.28)
    return size * (base + growth * math.log2(size))
