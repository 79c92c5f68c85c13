"""What one stored page says of its site, and what a site's pages add up to."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self

import msgspec

from pipeline.analysis.site_graph.facts import Facts
from pipeline.analysis.site_graph.inputs.citations import cited_sites
from pipeline.corpus import Part, articles_in
from pipeline.crawl.urls import cleaned, digest, key_of
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, storage_of
from side_inputs.publishers.sites import site_name

# These say something of a site, where the others are about one article.
_SITE_SIGNALS = frozenset(
    {"lookalike_domain", "anonymous_registrant", "country_mismatch", "new_domain", "borrowed_name"}
)


class Tally(msgspec.Struct, array_like=True):
    """Of one page, or of many. ``cites`` counts the pages that link to each other site."""

    site: str
    articles: int = 0
    cites: dict[str, int] = {}
    publishers: dict[str, int] = {}
    countries: dict[str, int] = {}
    languages: dict[str, int] = {}
    signals: dict[str, int] = {}

    def add(self, other: Self, is_same_page: bool = False) -> None:
        self.articles = (
            max(self.articles, other.articles) if is_same_page else self.articles + other.articles
        )
        for name in self.__struct_fields__[2:]:
            counts = getattr(self, name)
            for key, count in getattr(other, name).items():
                counts[key] = 1 if is_same_page else counts.get(key, 0) + count

    def facts(self) -> Facts:
        publisher, country, language = (
            max(sorted(counts), key=counts.__getitem__, default=None)
            for counts in (self.publishers, self.countries, self.languages)
        )
        signals = (name for name, _ in Counter(dict(sorted(self.signals.items()))).most_common())
        # Any other signal counts if it marks most of the site's articles.
        typical = (
            one for one in signals if one in _SITE_SIGNALS or self.signals[one] * 2 > self.articles
        )
        return Facts(publisher, country, language, self.articles, tuple(typical))


class _Links(msgspec.Struct):
    url: str
    links: list[str]


def pages_in_articles(part: Part) -> Iterator[tuple[int, Tally]]:
    """Yield each page's key and its tally. An article with no URL belongs to no site."""
    for article in articles_in(part):
        if page := _page(article.url or "", article.links):
            known = (article.publisher, article.country_code, article.language)
            tally = page[1]
            tally.publishers, tally.countries, tally.languages = (_once([one]) for one in known)
            tally.articles, tally.signals = 1, _once(article.signals)
            yield page


def pages_in_links(path: str) -> Iterator[tuple[int, Tally]]:
    """Do the same for a crawl's record of links. A running crawl's last line may be unfinished."""
    with file_errors(f"read {path}"), storage_of(path).open(path) as lines:
        for number, line in enumerate(lines, 1):
            try:
                row = msgspec.json.decode(line, type=_Links) if line.endswith(b"\n") else None
            except msgspec.DecodeError as error:
                raise CannotRunError(f"cannot read {path}, line {number}: {error}") from error
            if row and (page := _page(row.url, row.links)):
                yield page


def _page(url: str, links: Iterable[str]) -> tuple[int, Tally] | None:
    if (site := site_name(url)) is None:
        return None
    clean = cleaned(url)
    return key_of(clean) if clean else digest(url), Tally(
        site, cites=_once(cited_sites(links) - {site})
    )


def _once(values: Iterable[str | None]) -> dict[str, int]:
    return dict.fromkeys(filter(None, values), 1)
