"""What decides who was first, taken from each article and gathered by outlet."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from transforms.article import Article
from transforms.stories.addresses import normalised_url, outlet_of
from transforms.stories.credits import EDGE_CHARS, bylined, is_from_the_wire, names_of
from transforms.stories.dates import Period, is_before, period_of

# Among an outlet's versions, one with less than this of the longest's text is a teaser.
_FULL = 0.8
_FRONT = re.compile(r"^\w+://(?:www\.)?")


class Version(NamedTuple):
    """One article, less its text. ``number`` counts in the articles as they were given."""

    number: int
    period: Period | None
    length: int
    url: str
    identifier: str
    known_as: frozenset[str]  # its outlet's names, and its normalised URL
    links: frozenset[str]
    credits: frozenset[str]
    is_from_the_wire: bool
    edges: str


class Outlet(NamedTuple):
    """``versions`` opens with the main one. ``date`` is the earliest sure date among them."""

    versions: list[Version]
    date: Period | None

    @property
    def main(self) -> Version:
        return self.versions[0]


def outlets_of(articles: Iterable[Article]) -> list[Outlet]:
    """Return the outlets, the earliest first. An article with no known outlet stands alone."""
    by_outlet: dict[object, list[Version]] = defaultdict(list)
    for number, article in enumerate(articles):
        by_outlet[outlet_of(article) or number].append(_version(number, article))

    def by_date(outlet: Outlet) -> tuple[object, ...]:
        main, date = outlet.main, outlet.date
        return not date, date.instant if date else 0, -main.length, main.identifier, main.url

    return sorted(map(_outlet, by_outlet.values()), key=by_date)


def _outlet(versions: list[Version]) -> Outlet:
    """The main version is whole, is not surely later than another, and has the plainest URL."""
    full = _FULL * max(version.length for version in versions)
    sure = [one.period for one in versions if one.period and one.period.is_sure]
    date = min(sure, key=lambda one: (one.instant, one.end, one.offset is None), default=None)

    def rank(one: Version) -> tuple[object, ...]:
        is_late = bool(date) and not (
            one.period and one.period.is_sure and not is_before(date, one.period)
        )
        plain = not one.url, len(_FRONT.sub("", one.url)), one.url[:5] != "https", -len(one.url)
        return one.length < full, is_late, plain, -one.length, one.identifier, one.url

    return Outlet(sorted(versions, key=rank), date)


def _version(number: int, article: Article) -> Version:
    text, address = article.article_body or "", normalised_url(article.url)
    return Version(
        number,
        period_of(article),
        len(text),
        article.url or "",
        article.identifier,
        names_of(article) | ({address} if address else set()),
        frozenset(filter(None, map(normalised_url, article.links))),
        frozenset(bylined(article)),
        is_from_the_wire(article),
        f"{text[:EDGE_CHARS]}\n{text[-EDGE_CHARS:]}",
    )
