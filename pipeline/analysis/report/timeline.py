"""Articles by day, month or year, whichever fits their dates."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import NamedTuple

# A unit, and how many characters of an ISO date name it.
_UNITS = (("day", 10), ("month", 7), ("year", 4))
_MAX_COLUMNS = 120
# A few old or misdated articles must not squeeze all others into one column.
_OUTLIERS = 0.01
# Months that were asked for are worth leaving more off.
_OUTLIERS_FOR_MONTHS = 0.05


class Timeline(NamedTuple):
    """``earlier`` and ``later`` articles lie off the chart. ``vague`` ones lack its unit."""

    unit: str
    columns: list[tuple[str, int]]
    earlier: int
    later: int
    vague: int


def timeline(dates: Mapping[str, int], finest: str = "day") -> Timeline | None:
    """Chart counts by ISO date, of any precision up to a day, in the finest unit that fits."""
    total = sum(dates.values())
    for unit, width in itertools.dropwhile(lambda one: one[0] != finest, _UNITS):
        counts: Counter[str] = Counter()
        for day, count in dates.items():
            if len(day) >= width:
                counts[day[:width]] += count
        if counts.total() <= total / 2:
            continue
        periods = _fitting(min(counts), max(counts)) or _fitting(*_bulk(counts))
        if not periods and unit == finest == "month":
            periods = _fitting(*_bulk(counts, _OUTLIERS_FOR_MONTHS))
        if not periods and unit == "year":
            last = int(_bulk(counts)[1])
            periods = _fitting(f"{last - _MAX_COLUMNS + 1:04}", f"{last:04}")
        if periods:
            return Timeline(
                unit,
                [(period, counts[period]) for period in periods],
                earlier=sum(count for period, count in counts.items() if period < periods[0]),
                later=sum(count for period, count in counts.items() if period > periods[-1]),
                vague=total - counts.total(),
            )
    return None


def _bulk(counts: Counter[str], outliers: float = _OUTLIERS) -> tuple[str, str]:
    """Return the first and last period, without the outliers at each end."""
    spare = counts.total() * outliers

    def end(periods: list[str]) -> str:
        totals = itertools.accumulate(counts[period] for period in periods)
        return next(period for period, total in zip(periods, totals, strict=True) if total > spare)

    return end(sorted(counts)), end(sorted(counts, reverse=True))


def _fitting(first: str, last: str) -> list[str]:
    periods = list(itertools.islice(_periods(first, last), _MAX_COLUMNS + 1))
    return periods if len(periods) <= _MAX_COLUMNS else []


def _periods(period: str, last: str) -> Iterator[str]:
    yield period
    while period < last:
        match period.split("-"):
            case [year] | [year, "12"]:
                period = f"{int(year) + 1:04}-01"[: len(period)]
            case [year, month]:
                period = f"{year}-{int(month) + 1:02}"
            case _:
                period = (date.fromisoformat(period) + timedelta(days=1)).isoformat()
        yield period
