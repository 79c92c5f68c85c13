"""What is said of an article that shares its text with some that arrived before it."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from transforms.article import Article
from transforms.stories.addresses import outlet_of, site_of_article
from transforms.stories.compare import Match, compare
from transforms.stories.credits import agency_of, is_credited
from transforms.stories.dates import is_before, period_of
from transforms.stories.first import Reason, first_of
from transforms.stories.profile import Profile


class Mention(msgspec.Struct, frozen=True, rename="camel"):
    identifier: str
    url: str | None
    site: str | None
    publisher: str | None
    headline: str | None
    date_published: str | None


class Report(Mention, frozen=True, rename="camel"):
    """A copy or a duplicate of ``source``. ``docs/live-stories.md`` defines each field.

    ``first_because`` is None where nothing but the order of arrival makes that one the source.
    """

    relation: Literal["copy", "duplicate"]
    shared: float
    credited: bool | None
    agency: str | None
    source: Mention
    first_because: Reason | None


class Arrival(NamedTuple):
    """An article with its number in the window, and how the new article matches it."""

    number: int
    article: Article
    match: Match | None = None


class Reported(NamedTuple):
    """A report, and the numbers of its two articles."""

    report: Report
    copy: int
    source: int


def reports_on(new: Arrival, matches: Sequence[Arrival]) -> list[Reported]:
    """Report what a new article copies, and those of its matches that turn out to copy it.

    As in a story of the batch job, each outlet's main version is a copy of the first, and its other
    versions are duplicates.
    """
    # A revised article stands for its earlier self, in that one's place.
    in_order = sorted((*matches, new), key=lambda one: one.number)
    latest = {one.article.identifier: one for one in (*in_order, new)}
    group = list(latest.values())
    if len(group) == 1:
        return []
    first = first_of(one.article for one in group)
    mains = [group[at] for at in sorted(first.best)]
    origin = _earliest(mains) if first.number is None else group[first.number]
    by_outlet = {outlet_of(one.article): one for one in mains}
    reports = []
    for one in group:
        is_main = any(one is main for main in mains)
        source = origin if is_main else by_outlet[outlet_of(one.article)]
        if new is not one and new is not source and _has_only_from(one, new, source):
            reports.append(_reported(one, new, _because(one.article, new.article)))
        elif (one is new) != (source is new):
            because = first.because if is_main else None
            reports.append(_reported(one, source, because or _because(one.article, source.article)))
    return reports


def _has_only_from(one: Arrival, new: Arrival, source: Arrival) -> bool:
    """Say whether an article took the new one's own part, and not what that has from its source."""
    if one is source or _because(one.article, new.article) is None:
        return False
    return compare(Profile(one.article), Profile(source.article)) is None


def _earliest(arrivals: Sequence[Arrival]) -> Arrival:
    """Return the first to arrive, of those that no other was surely published before."""
    periods = [period_of(one.article) for one in arrivals]
    sure = [period for period in periods if period and period.is_sure]
    level = (
        one
        for one, period in zip(arrivals, periods, strict=True)
        if not any(is_before(other, period) for other in sure)
    )
    return next(level, arrivals[0])


def _because(copy: Article, source: Article) -> Reason | None:
    """The evidence may order two articles, though it leaves the first of their story open."""
    first = first_of([source, copy])
    return first.because if first.number == 0 else None


def _reported(copy: Arrival, source: Arrival, because: Reason | None) -> Reported:
    match = copy.match or source.match
    assert match
    is_known_copy = because is not None and not match.is_duplicate
    report = Report(
        **_mentioned(copy.article),
        relation="duplicate" if match.is_duplicate else "copy",
        shared=round(match.shared[copy.match is not None], 2),
        credited=is_credited(copy.article, source.article) if is_known_copy else None,
        agency=agency_of(copy.article),
        source=Mention(**_mentioned(source.article)),
        first_because=because,
    )
    return Reported(report, copy.number, source.number)


def _mentioned(article: Article) -> dict[str, Any]:
    names = ("identifier", "url", "publisher", "headline", "date_published")
    return {name: getattr(article, name) for name in names} | {"site": site_of_article(article)}
