"""Whom articles name, what fact checks found, and how names and topics move by month."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pipeline.analysis.report.counts import MonthlyCounts, Named
from pipeline.analysis.report.rankings import Bar, bars
from pipeline.analysis.report.surnames import join_surnames
from pipeline.analysis.report.tables import as_csv
from pipeline.analysis.report.tally import MONTH_CHARS, TOPIC, VERDICT, Tally
from pipeline.analysis.report.timeline import Timeline, timeline

ENTITY_TITLES = {"person": "People", "organization": "Organisations", "location": "Places"}
_BARS = 15
_TOPIC_LINES, _ENTITY_LINES = 12, 5
# One article in a month of two is no peak, and must not set the scale.
FEW_ARTICLES = 10
# The tables travel inside the page, which should stay small enough to mail.
TABLE_ROWS, MONTHLY_NAMES = 1000, 30


class Line(NamedTuple):
    """One row of a chart by month: its articles in each of the timeline's columns."""

    label: str
    group: str
    counts: list[int]
    peak: float  # the highest share of a column's articles


class Subjects(NamedTuple):
    named: dict[str, list[Bar]]  # by type of entity
    verdicts: list[Bar]
    months: Timeline | None
    topic_lines: list[Line]
    entity_lines: list[Line]
    tables: dict[str, bytes]


def subjects_of(tally: Tally) -> Subjects:
    counts, articles = tally.counts, tally.outcomes["articles"]
    join_surnames(counts)
    named = {kind: counts.most(kind, TABLE_ROWS) for kind in ENTITY_TITLES}
    topics = counts.most(TOPIC, TABLE_ROWS, by_times=True)
    verdicts = counts.most(VERDICT, TABLE_ROWS, by_times=True)
    kinds, claims = counts.total(VERDICT)
    months = timeline(tally.dates, finest="month")
    rows: dict[str, list[tuple[object, ...]]] = {
        ENTITY_TITLES[kind].lower(): [
            (one.name, one.articles, _share(one.articles, articles), one.times) for one in found
        ]
        for kind, found in named.items()
    }
    rows |= {
        "entities-by-month": [
            (month, kind, name, found, _share(found, whole), whole, times)
            for kind, entities in named.items()
            for month, whole, name, found, times in _monthly(tally, kind, entities)
        ],
        "topics-by-month": [
            (month, name, first, _share(first, whole), whole, listed)
            for month, whole, name, listed, first in _monthly(tally, TOPIC, topics)
        ],
        "fact-checks": [
            (one.name, one.times, _share(one.times, claims), one.articles) for one in verdicts
        ],
    }
    return Subjects(
        {kind: _bars(found, articles) for kind, found in named.items()},
        _verdict_bars(verdicts, kinds, claims),
        months,
        [
            _line(counts, TOPIC, one, months)
            for one in topics[:_TOPIC_LINES]
            if months and one.times
        ],
        [
            _line(counts, kind, one, months)
            for kind, found in named.items()
            for one in found[:_ENTITY_LINES]
            if months
        ],
        {name: as_csv(name, table) for name, table in rows.items() if table},
    )


def _share(count: int, whole: int) -> float:
    return round(count / whole, 4)


def _bars(found: list[Named], articles: int) -> list[Bar]:
    return [
        Bar(one.name, one.articles, one.articles / articles, one.articles / found[0].articles)
        for one in found[:_BARS]
    ]


def _verdict_bars(verdicts: list[Named], kinds: int, claims: int) -> list[Bar]:
    shown = verdicts if kinds <= _BARS + 1 else verdicts[:_BARS]
    found = bars({one.name: one.times for one in shown}, claims, len(shown))
    if rest := claims - sum(one.times for one in shown):
        length = min(rest / shown[0].times, 1)
        found.append(Bar(f"{kinds - len(shown):,} others", rest, rest / claims, length, True))
    return found


def _monthly(
    tally: Tally, kind: str, found: list[Named]
) -> Iterator[tuple[str, int, str, int, int]]:
    """Yield each month that has articles, their number, and a name with its two counts in it."""
    totals: Counter[str] = Counter()
    for day, count in tally.dates.items():
        if len(day) >= MONTH_CHARS:
            totals[day[:MONTH_CHARS]] += count
    for one in found[:MONTHLY_NAMES]:
        own = tally.counts.months(kind, one.key)
        for month, whole in sorted(totals.items()):
            yield month, whole, one.name, *own.get(month, (0, 0))


def _line(counts: MonthlyCounts, kind: str, one: Named, months: Timeline) -> Line:
    width = len(months.columns[0][0])
    found: Counter[str] = Counter()
    for month, (articles, times) in counts.months(kind, one.key).items():
        found[month[:width]] += times if kind == TOPIC else articles
    shares = [(found[period] / whole, whole) for period, whole in months.columns if found[period]]
    sure = [share for share, whole in shares if whole >= FEW_ARTICLES]
    peak = max(sure or [share for share, _ in shares], default=0.0)
    return Line(one.name, kind, [found[period] for period, _ in months.columns], peak)
