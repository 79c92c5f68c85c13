"""Spells out the dates of a table that mean nothing alone: 03/04/2024, and Excel's 45385."""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from transforms.decode.names import Mapped, field_named

DATE_FIELDS = frozenset({"date_published", "date_modified", "date_created", "date_seen"})

_FIGURES = re.compile(r"\s*(?:[^\W\d]{2,12}\.?,? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
# The days of 1927 to 2091. No other way to write a date has five figures.
_SERIAL = re.compile(r"[1-6]\d{4}(?:[.,]\d{1,20})?")
_SERIAL_ZERO = datetime(1899, 12, 30)
# In English whatever the locale, and whole, since "Mar" is November in Finnish.
_MONTHS = "January February March April May June July August September October November December"
_DAY_IN_URL = re.compile(r"(?<!\d)\d{4}[-/]?(\d\d)[-/]?(\d\d)(?!\d)")


class Date(NamedTuple):
    """``hint`` is for the user, if the date stays in doubt."""

    text: str
    hint: str | None = None


class DateColumns:
    """Reads through a table once, when the first date comes whose day could be its month."""

    def __init__(self, rows: Callable[[], Iterable[dict[str, Any]]], mapped: Mapped) -> None:
        self._rows = rows
        self._field = functools.cache(lambda column: field_named(column, mapped))

    def spelt_out(self, column: str, value: Any) -> Date | None:
        """Return a cell as a date that needs no other cell, or None if it is one already."""
        text = str(value) if type(value) in (str, int, float) else ""
        if text[4:5] == "-" and text[:4].isdecimal():
            return None  # most are ISO 8601
        if _SERIAL.fullmatch(text.strip()):
            return Date(_from_serial(float(text.replace(",", "."))))
        if not (found := _FIGURES.match(text)) or not _is_ambiguous(found):
            return None
        first, mark, second, year = found.groups()
        own, by_urls, of_all = self._orders
        orders = own[column, mark] or by_urls[column, mark] or of_all[mark]
        if not orders and mark == ".":
            orders = {"day"}  # whoever writes full stops writes the day first
        if len(orders) != 1:
            return Date(text, _doubt(column, is_mixed=bool(orders)))
        day, month = map(int, (first, second) if "day" in orders else (second, first))
        date = f"{year}-{month:02}-{day:02}"
        if len(year) == 2:  # the century depends on the language
            date = f"{day} {_MONTHS.split()[month - 1]} {year}"
        return Date(date + text[found.end() :])

    @functools.cached_property
    def _orders(self) -> tuple[dict[Any, set[str]], ...]:
        """What comes first: by a column's own cells, by their rows' URLs, and by all columns."""
        own, by_urls, of_all = (defaultdict[Any, set[str]](set) for _ in range(3))
        for row in self._rows():
            texts = {name: one for name, one in row.items() if isinstance(one, str)}
            urls = " ".join(one for name, one in texts.items() if self._field(name) == "url")
            for name, text in texts.items():
                if self._field(name) not in DATE_FIELDS or not (found := _FIGURES.match(text)):
                    continue
                first, mark, second = int(found[1]), found[2], int(found[3])
                if _is_ambiguous(found):
                    days = {(int(month), int(day)) for month, day in _DAY_IN_URL.findall(urls)}
                    readings = {"day": (second, first), "month": (first, second)}
                    by_urls[name, mark] |= {one for one in readings if readings[one] in days}
                elif 1 <= min(first, second) <= 12 < max(first, second) <= 31:
                    own[name, mark].add("day" if first > second else "month")
                    of_all[mark] |= own[name, mark]
        return own, by_urls, of_all


def _is_ambiguous(found: re.Match[str]) -> bool:
    first, second = int(found[1]), int(found[3])
    return first != second and 1 <= first <= 12 and 1 <= second <= 12


def _from_serial(days: float) -> str:
    moment = _SERIAL_ZERO + timedelta(seconds=round(days * 86_400))
    return moment.date().isoformat() if days.is_integer() else moment.isoformat()


def _doubt(column: str, is_mixed: bool) -> str:
    why = "its other rows have both orders" if is_mixed else "no other row decides"
    return (
        f"Ambiguous dates in column {column[:40]!r}: the day could be the month, and {why}. Each"
        " was read as its article's language and country write it. To be sure, write YYYY-MM-DD"
    )
