"""Counts as shapes for SVG. Lengths are attributes, since the pages allow no inline style."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import count

from wordcode_site.operating.status.counting import EVERY_LANGUAGE, SiteCounts, started


@dataclass(frozen=True)
class Block:
    """Its top and height are percentages of the chart's height."""

    series: str
    top: float
    height: float


@dataclass(frozen=True)
class Column:
    day: date
    total: int
    blocks: list[Block]


@dataclass(frozen=True)
class DayChart:
    columns: list[Column]
    scale: int

    @property
    def peak(self) -> Column:
        return max(self.columns, key=lambda column: column.total)


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    players: int
    games: int
    share: float


def by_day(counts: SiteCounts, language: str, series: Iterable[str]) -> DayChart:
    """A column for each day, with the series stacked in it."""
    tallies = counts["daily"].get(language, {})
    stacks = {
        day: {name: tallies.get(day, {}).get(name, 0) for name in series} for day in counts["days"]
    }
    scale = _round_up(max(sum(stack.values()) for stack in stacks.values()))
    return DayChart([_column(day, stack, scale) for day, stack in stacks.items()], scale)


def _column(day: str, stack: Mapping[str, int], scale: int) -> Column:
    blocks, total = [], 0
    for series, number in stack.items():
        total += number
        if number:
            blocks.append(Block(series, 100 - 100 * total / scale, 100 * number / scale))
    return Column(date.fromisoformat(day), total, blocks)


def _round_up(highest: int) -> int:
    """To a round number whose half is whole, for the line across the middle."""
    steps = (step * 10**power for power in count() for step in (2, 4, 6, 8, 10, 12, 16))
    return int(next(step for step in steps if step >= highest))


def by_language(counts: SiteCounts, names: Mapping[str, str]) -> list[Language]:
    """The most played comes first. A share is a percentage of that one's games."""
    tallies = {code: each for code, each in counts["period"].items() if code != EVERY_LANGUAGE}
    games = {code: started(tally) for code, tally in tallies.items()}
    most = max([1, *games.values()])
    return [
        Language(code, names.get(code, code), tallies[code]["players"], number, 100 * number / most)
        for code, number in sorted(games.items(), key=lambda item: (-item[1], item[0]))
    ]
