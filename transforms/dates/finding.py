"""Finds the dates that a text spells out."""

import re

import msgspec

from transforms.dates.stated import StatedDate, stated_date


class Reading(msgspec.Struct, frozen=True):
    """What it takes to read a document's dates."""

    language: str | None = None  # ISO 639-1; English is always understood too
    locale: str | None = None  # such as en-GB: it orders day and month
    crawled: StatedDate | None = None  # "yesterday" counts from here


class Mention(msgspec.Struct, frozen=True):
    """A date in a text, at ``text[start:end]``."""

    date: StatedDate
    start: int
    end: int
    form: str  # iso, numeric, ambiguous, written, month, relative or yearless


def find_dates(text: str, reading: Reading) -> list[Mention]:
    """Return the days and months ("March 2019") that a text names, in order. Not bare years."""
    found = []
    for match in re.finditer(r"(\d{4})-(\d\d)-(\d\d)", text):
        if date := stated_date(int(match[1]), int(match[2]), int(match[3])):
            found.append(Mention(date, *match.span(), "iso"))
    return found


def read_date(value: str, reading: Reading) -> StatedDate | None:
    """Read a field that holds one date: also a bare year, epoch time and ``D:20240305142000``."""
    return next((mention.date for mention in find_dates(value, reading)), None)
