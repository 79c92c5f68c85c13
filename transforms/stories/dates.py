"""When an article was published, as far as its date tells."""

import calendar
from datetime import UTC, datetime
from typing import NamedTuple

from transforms.article import Article, first_instant

_DAY = 86_400
# A report stays news for about this long: it is updated, rewritten and printed.
NEWS_SECONDS = 2 * _DAY
# No zone is further from UTC.
_UNKNOWN_ZONE = 14 * 3600
# Below this, a date is more likely wrong than right.
_LEAST_CONFIDENCE = 0.5


class Period(NamedTuple):
    """The seconds on the outlet's own clock that a date stands for, and that clock's offset.

    A date that is not ``is_sure`` is an estimate, a doubtful reading or the time of the crawl. It
    can cast doubt on another's being first, but never makes its own article the first.
    """

    start: float
    end: float
    offset: float | None
    country: str | None
    is_sure: bool

    @property
    def instant(self) -> float:
        """Its start in UTC, which also stands in for a missing zone. Good for sorting only."""
        return self.start - (self.offset or 0)


def period_of(article: Article) -> Period | None:
    """Return None if an article has neither a date nor a time of crawling."""
    evidence = article.evidence.get("datePublished")
    is_sure = not article.publish_date_estimated and (
        evidence is None or evidence.confidence >= _LEAST_CONFIDENCE
    )
    for date, sure in (article.date_published, is_sure), (article.date_created, False):
        try:
            moment = first_instant(date or "")
        except ValueError:  # a user's own stage can set any text
            continue
        start, offset = moment.replace(tzinfo=UTC).timestamp(), moment.utcoffset()
        seconds = None if offset is None else offset.total_seconds()
        end = start + _length(date or "", moment)
        return Period(start, end, seconds, article.country_code, sure)
    return None


def is_before(one: Period | None, other: Period | None) -> bool:
    """Say whether one period surely ends before the other starts.

    Dates with no zone are read on one clock, unless the outlets are in different countries.
    """
    if one is None or other is None:
        return False
    if one.offset is not None and other.offset is not None:
        return one.end - one.offset <= other.start - other.offset
    is_abroad = bool(one.country and other.country) and one.country != other.country
    have_times = max(one.end - one.start, other.end - other.start) < _DAY
    has_zone = one.offset is not None or other.offset is not None
    # A time with a zone may be in UTC, whatever the clocks show where it was published.
    is_unsure = (have_times and (is_abroad or has_zone)) or (is_abroad and has_zone)
    return one.end + (_UNKNOWN_ZONE if is_unsure else 0) <= other.start


def are_close(one: Period | None, other: Period | None) -> bool:
    """Say whether two dates are known to the day, and within the time that a report is news."""
    if one is None or other is None or max(one.end - one.start, other.end - other.start) > _DAY:
        return False
    return abs(one.instant - other.instant) <= NEWS_SECONDS


def _length(date: str, start: datetime) -> int:
    if len(date) == len("2024"):
        return (365 + calendar.isleap(start.year)) * _DAY
    if len(date) == len("2024-03"):
        return calendar.monthrange(start.year, start.month)[1] * _DAY
    if len(date) == len("2024-03-05"):
        return _DAY
    return 1 if date[len("2024-03-05T14:20") :].startswith(":") else 60
