"""Who published first, among articles that share their text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from transforms.article import Article
from transforms.stories.addresses import normalised_url, outlet_of
from transforms.stories.credits import EDGE_CHARS, agency_of, bylined, is_named, names_of
from transforms.stories.dates import Period, is_before, period_of

Reason = Literal["earliest_date", "earliest_known_date", "link", "credit", "only_outlet"]

# Among an outlet's versions, one with less than this of the longest's text is a teaser.
_FULL = 0.8
# Dates that leave more outlets level than this tell too little to settle it by a mention.
_MOST_LEVEL = 20
_FRONT = re.compile(r"^\w+://(?:www\.)?")


class First(NamedTuple):
    """``number`` counts in the articles as given. Both are None where the evidence does not tell.

    ``best`` has each outlet's main version, the earliest outlet's first.
    """

    number: int | None
    because: Reason | None
    best: list[int]


class _Version(NamedTuple):
    number: int
    period: Period | None
    length: int
    url: str
    identifier: str
    known_as: frozenset[str]
    links: frozenset[str]
    credits: frozenset[str]
    has_agency: bool
    edges: str


_Outlet = list[_Version]


def first_of(articles: Iterable[Article]) -> First:
    """Say which article came first, and why. Their order does not change the answer."""
    by_outlet: dict[object, _Outlet] = defaultdict(list)
    for number, article in enumerate(articles):
        by_outlet[outlet_of(article) or number].append(_version(number, article))
    outlets = sorted(map(_best_first, by_outlet.values()), key=lambda one: _by_date(one[0]))
    best = [outlet[0].number for outlet in outlets]
    if len(outlets) == 1:
        is_earliest = _earliest([[version] for version in outlets[0]]) == 0
        return First(best[0], "earliest_date" if is_earliest else "only_outlet", best)
    found = _first_outlet(outlets)
    return First(best[found[0]], found[1], best) if found else First(None, None, best)


def _first_outlet(outlets: list[_Outlet]) -> tuple[int, Reason] | None:
    """An outlet that cites another is not the first, whatever the dates say: pages get updated."""
    citing, cited = _citations(outlets)
    open_ = [at for at in range(len(outlets)) if at not in citing] or list(range(len(outlets)))
    if (at := _earliest(outlets)) in open_:
        return at, "earliest_date"
    left = [outlets[at] for at in open_]
    sources = [at for at in open_ if at in cited]
    if len(sources) == 1:
        reason, is_agency = cited[sources[0]]
        if is_agency or not _is_preceded(outlets[sources[0]], left):
            return sources[0], reason
    if len(left) > 1 and (at := _earliest(left)) is not None:
        return open_[at], "earliest_date"
    if (at := _mentioned(left)) is not None:
        return open_[at], "credit"
    dated = [at for at in open_ if _sure(outlets[at])]
    if (
        2 * len(dated) > len(open_) > 1
        and (at := _earliest([outlets[n] for n in dated])) is not None
    ):
        return (
            None if _is_preceded(outlets[dated[at]], left) else (dated[at], "earliest_known_date")
        )
    return None


def _citations(outlets: list[_Outlet]) -> tuple[set[int], dict[int, tuple[Reason, bool]]]:
    """Return the outlets that cite another, and how each cited one is, and if as an agency."""
    owners: dict[str, int | None] = {}
    for at, outlet in enumerate(outlets):
        for name in {name for version in outlet for name in version.known_as}:
            owners[name] = None if name in owners else at
    citing: set[int] = set()
    cited: dict[int, tuple[Reason, bool]] = {}
    for at, outlet in enumerate(outlets):
        for version in outlet:
            for name in version.links | version.credits:
                if (owner := owners.get(name)) not in (None, at):
                    citing.add(at)
                    how: tuple[Reason, bool] = (
                        ("link", False) if name in version.links else ("credit", version.has_agency)
                    )
                    cited[owner] = max(cited.get(owner, how), how, key=lambda one: one[::-1])
    return citing, cited


def _mentioned(outlets: list[_Outlet]) -> int | None:
    """Among those that the dates leave level, return the only one that another's edges name."""
    sure = (period for outlet in outlets for period in _sure(outlet))
    soonest = min(sure, key=lambda period: period.end - (period.offset or 0), default=None)
    level = [at for at, one in enumerate(outlets) if not is_before(soonest, one[0].period)]
    if len(level) > _MOST_LEVEL:
        return None
    named = [
        at
        for at in level
        if any(
            is_named(name, outlets[other][0].edges)
            for other in level
            if other != at
            for name in outlets[at][0].known_as
        )
    ]
    return named[0] if len(named) == 1 else None


def _earliest(outlets: Sequence[_Outlet]) -> int | None:
    """Return the outlet whose date is surely before that of each of the others."""
    dates = [min(_sure(one), key=lambda period: period.instant, default=None) for one in outlets]
    known = [(date.instant, at) for at, date in enumerate(dates) if date]
    if len(known) < len(outlets):
        return None
    _, at = min(known)
    others = (version.period for n, one in enumerate(outlets) if n != at for version in one)
    return at if all(is_before(dates[at], other) for other in others if other) else None


def _is_preceded(outlet: _Outlet, others: list[_Outlet]) -> bool:
    own = min(_sure(outlet), key=lambda period: period.instant, default=None)
    return any(is_before(v.period, own) for other in others if other is not outlet for v in other)


def _sure(outlet: _Outlet) -> list[Period]:
    return [version.period for version in outlet if version.period and version.period.is_sure]


def _best_first(outlet: _Outlet) -> _Outlet:
    """An outlet's main version is whole, is not surely later than another, and has a plain URL."""
    full = _FULL * max(version.length for version in outlet)
    soonest = min(_sure(outlet), key=lambda period: period.instant, default=None)

    def rank(one: _Version) -> tuple[object, ...]:
        is_late = bool(soonest) and (not _sure([one]) or is_before(soonest, one.period))
        plain = not one.url, len(_FRONT.sub("", one.url)), one.url[:5] != "https", -len(one.url)
        return one.length < full, is_late, plain, -one.length, one.identifier, one.url

    return sorted(outlet, key=rank)


def _by_date(version: _Version) -> tuple[object, ...]:
    period = version.period if _sure([version]) else None
    return not period, (period and period.instant) or 0, -version.length, version.identifier


def _version(number: int, article: Article) -> _Version:
    text, address = article.article_body or "", normalised_url(article.url)
    return _Version(
        number,
        period_of(article),
        len(text),
        article.url or "",
        article.identifier,
        names_of(article) | {address} if address else names_of(article),
        frozenset(filter(None, map(normalised_url, article.links))),
        frozenset(bylined(article)),
        agency_of(article) is not None,
        f"{text[:EDGE_CHARS]}\n{text[-EDGE_CHARS:]}",
    )
