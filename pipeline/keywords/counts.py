"""Counts the terms of a domain's articles, in memory that grows only with the vocabulary."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Self

import msgspec

from transforms.article import Article
from transforms.keyphrases.terms import terms_of

Period = Literal["day", "month", "year"]
UNDATED = ""
_LENGTHS: dict[Period, int] = {"day": len("2024-03-05"), "month": len("2024-03"), "year": 4}


class Keyword(NamedTuple):
    """``term`` is what a phrase's variants share. ``period_mentions`` counts those of all terms."""

    domain: str
    period: str
    term: str
    phrase: str
    pos: str
    tfidf: float
    mentions: int
    period_mentions: int


class DomainCounts(msgspec.Struct):
    """``mentions`` is by period and term. ``spellings`` is by term, and then by ``POS\\tphrase``.

    Each article votes for one spelling of a term, so the votes add up to the articles that have it.
    """

    articles: int = 0
    mentions: dict[str, dict[str, int]] = {}
    spellings: dict[str, dict[str, int]] = {}

    def add(self, article: Article, by: Period) -> None:
        self.articles += 1
        mentions = self.mentions.setdefault(period_of(article, by), {})
        for term in terms_of(article):
            _count(mentions, [(term.key, term.mentions)])
            _count(self.spellings.setdefault(term.key, {}), [(f"{term.pos}\t{term.phrase}", 1)])

    def merge(self, other: Self) -> None:
        self.articles += other.articles
        for ours, theirs in ((self.mentions, other.mentions), (self.spellings, other.spellings)):
            for key, counts in theirs.items():
                _count(ours.setdefault(key, {}), counts.items())

    def keywords(self, domain: str, threshold: float) -> Iterator[Keyword]:
        """Yield the terms above the threshold. ``docs/keyphrases.md`` defines their TF-IDF."""
        for period, mentions in self.mentions.items():
            total = sum(mentions.values())
            for term, count in mentions.items():
                votes = self.spellings[term]
                idf = math.log((1 + self.articles) / (1 + sum(votes.values()))) + 1
                if (tfidf := count / total * idf) > threshold:
                    pos, _, phrase = max(sorted(votes), key=votes.__getitem__).partition("\t")
                    yield Keyword(domain, period, term, phrase, pos, tfidf, count, total)


def period_of(article: Article, by: Period) -> str:
    """Go by the date of publication, else by that of the crawl, if it is precise enough."""
    dates = (article.date_published or "", article.date_created or "")
    return next((date[: _LENGTHS[by]] for date in dates if len(date) >= _LENGTHS[by]), UNDATED)


def _count(counts: dict[str, int], more: Iterable[tuple[str, int]]) -> None:
    for key, count in more:
        counts[key] = counts.get(key, 0) + count
