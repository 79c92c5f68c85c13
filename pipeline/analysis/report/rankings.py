"""Turns counts into the rows of bar charts and tables."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple, TypeVar

from pipeline.analysis.report.tally import SiteTally

Key = TypeVar("Key", str, str | None)

_ROWS = 10
_SOURCES = 4
# A share is ranked by the low end of its 95% interval, so that 1 of 1 does not beat 90 of 100.
_Z = 1.96


class Bar(NamedTuple):
    """``share`` is of the whole, and ``length`` of the chart's width. A rest is drawn grey."""

    label: str
    amount: float
    share: float
    length: float
    is_rest: bool = False


class FieldRow(NamedTuple):
    name: str
    share: float
    sources: list[Bar]


class SiteRow(NamedTuple):
    """Each of the sites has so many records. ``troubles`` are those of all together."""

    sites: tuple[str, ...]
    records: int
    troubled: int
    troubles: list[tuple[str, int]]

    @property
    def share(self) -> float:
        return self.troubled / self.records


def bars(
    counts: Mapping[Key, float], whole: float, rows: int = _ROWS, unknown: str = "unknown"
) -> list[Bar]:
    """Return the largest counts, then one bar for all others, and one for the key None."""
    ranked = _ranked({key: count for key, count in counts.items() if key is not None})
    shown = ranked if len(ranked) <= rows + 1 else ranked[:rows]
    entries = [(label, count, False) for label, count in shown]
    if others := ranked[len(shown) :]:
        entries.append((f"{len(others):,} others", sum(count for _, count in others), True))
    entries += [(unknown, count, True) for key, count in counts.items() if key is None]
    # A long tail would otherwise dwarf the bars that have a name.
    longest = max([count for _, count in shown] or counts.values(), default=0) or 1
    return [
        Bar(label, count, count / (whole or 1), min(count / longest, 1), is_rest)
        for label, count, is_rest in entries
    ]


def field_rows(sources: Mapping[str, Mapping[str | None, int]], articles: int) -> list[FieldRow]:
    """Return how often each field was found, and from which sources."""
    return [
        FieldRow(name, sum(counts.values()) / articles, bars(counts, articles, _SOURCES, "found"))
        for name, counts in sources.items()
    ]


def troubled_sites(sites: Mapping[str, SiteTally]) -> list[SiteRow]:
    """Return the sites that give any trouble, those that most surely do first."""
    troubled = [(name, site) for name, site in sites.items() if site.troubled]
    troubled.sort(key=lambda one: (-_lowest_share(one[1]), -one[1].records, one[0]))
    return [
        SiteRow((name,), site.records, site.troubled, _ranked(site.troubles))
        for name, site in troubled
    ]


def worst_sites(troubled: list[SiteRow]) -> list[SiteRow]:
    """Return the first rows. Sites that tie, and do not all fit, share one row."""
    rows: list[SiteRow] = []
    for (records, count), group in groupby(troubled, lambda row: (row.records, row.troubled)):
        if len(rows) >= _ROWS:
            break
        tied = list(group)
        if len(rows) + len(tied) > _ROWS:
            troubles: Counter[str] = Counter()
            for row in tied:
                troubles.update(dict(row.troubles))
            tied = [SiteRow(tuple(row.sites[0] for row in tied), records, count, _ranked(troubles))]
        rows += tied
    return rows


N = TypeVar("N", int, float)


def _ranked(counts: Mapping[str, N]) -> list[tuple[str, N]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _lowest_share(site: SiteTally) -> float:
    """Wilson's score interval."""
    spread = _Z * math.sqrt(site.troubled * (1 - site.troubled / site.records) + _Z**2 / 4)
    return (site.troubled + _Z**2 / 2 - spread) / (site.records + _Z**2)
