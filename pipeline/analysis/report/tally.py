"""Counts what a run wrote, in one pass and without keeping its records."""

import heapq
import itertools
import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from pipeline.analysis.report.counts import Found, MonthlyCounts, key_of
from pipeline.analysis.report.surnames import named_in
from pipeline.output.site_counts import RECORDS, TROUBLED, counted_as, counted_site
from transforms.article import Article, ClaimReview

# Field of the output, and its name in Article.
FIELDS = {
    "headline": "headline",
    "articleBody": "article_body",
    "language": "language",
    "authors": "authors",
    "publisher": "publisher",
    "country": "country",
    "datePublished": "date_published",
    "dateModified": "date_modified",
    "description": "description",
    "topImage": "top_image",
    "keywords": "keywords",
}
# Each costs a pass through the topic model, and more dots would only hide one another.
SAMPLE_SIZE = 600
# Most phrases occur once. Past this many, the rarer half is forgotten, so memory stays flat.
_MAX_PHRASES = 200_000
# Enough to find a reason's usual detail.
_MAX_DETAILS = 500
_MAX_DETAIL_CHARS = 200
# The kinds of count beside the types of entity. A topic's times are those at which it comes first.
TOPIC, VERDICT = "topic", "verdict"
MONTH_CHARS = len("YYYY-MM")


@dataclass
class SiteTally:
    """``troubled`` records were discarded, failed, or gave an article that lacks something."""

    records: int = 0
    troubled: int = 0
    troubles: Counter[str] = field(default_factory=Counter)


class Tally:
    """In each Counter, the key None stands for unknown."""

    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter(articles=0, discarded=0, failed=0)
        self.reasons: Counter[str] = Counter()
        self.details: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.failed_stages: Counter[str] = Counter()
        self.languages: Counter[str | None] = Counter()
        self.countries: Counter[str | None] = Counter()
        self.publishers: Counter[str | None] = Counter()
        self.signals: Counter[str] = Counter()
        self.dates: Counter[str] = Counter()
        self.sources: dict[str, Counter[str | None]] = {name: Counter() for name in FIELDS}
        self.sites: defaultdict[str, SiteTally] = defaultdict(SiteTally)
        self.topics: Counter[str | None] = Counter()
        self.topic_pairs: Counter[tuple[str, str]] = Counter()
        self.keyphrases: Counter[str] = Counter()
        self.counts = MonthlyCounts()
        self._sample: list[tuple[int, int, Article]] = []

    def add_article(self, article: Article) -> None:
        self.outcomes["articles"] += 1
        self.languages[article.language] += 1
        self.countries[article.country] += 1
        self.publishers[article.publisher] += 1
        self.signals.update(article.signals)
        if article.date_published:
            self.dates[article.date_published[: len("YYYY-MM-DD")]] += 1
        for name, attribute in FIELDS.items():
            if getattr(article, attribute):
                evidence = article.evidence.get(name)
                self.sources[name][evidence.source if evidence else None] += 1
        self.add_to_site(
            counted_site(article.url, article.source_domain), Counter(counted_as(article))
        )
        self._add_subjects(article)
        self._add_by_month(article)

    def add_discard(self, url: str | None, reason: str, detail: str | None = None) -> None:
        self.outcomes["discarded"] += 1
        details, detail = self.details[reason], (detail or "")[:_MAX_DETAIL_CHARS]
        if detail and (detail in details or len(details) < _MAX_DETAILS):
            details[detail] += 1
        self.reasons[reason] += 1
        if reason != "filtered":  # that is the user's choice, and no fault of the site
            self.add_to_site(counted_site(url), {RECORDS: 1, TROUBLED: 1, reason: 1})

    def add_failure(self, url: str | None, stage: str) -> None:
        self.outcomes["failed"] += 1
        self.failed_stages[stage] += 1
        self.add_to_site(counted_site(url), {RECORDS: 1, TROUBLED: 1, "failed": 1})

    @property
    def sample(self) -> list[Article]:
        """Return articles picked by a hash, so the same ones in whatever order they were read."""
        return [article for *_, article in sorted(self._sample)]

    def add_to_site(self, name: str | None, counts: Mapping[str, int]) -> None:
        if name and counts:
            site, troubles = self.sites[name], dict(counts)
            site.records += troubles.pop(RECORDS)
            site.troubled += troubles.pop(TROUBLED, 0)
            site.troubles.update(troubles)

    def _add_subjects(self, article: Article) -> None:
        labels = [topic.label for topic in article.topics]
        self.topics[labels[0] if labels else None] += 1
        self.topic_pairs.update(itertools.combinations(sorted(labels), 2))
        self.keyphrases.update(one.phrase for one in article.keyphrases)
        if len(self.keyphrases) > _MAX_PHRASES:
            self.keyphrases = Counter(dict(self.keyphrases.most_common(_MAX_PHRASES // 2)))
        entry = (zlib.crc32(article.identifier.encode()), self.outcomes["articles"], article)
        keep = heapq.heappush if len(self._sample) < SAMPLE_SIZE else heapq.heappushpop
        keep(self._sample, entry)

    def _add_by_month(self, article: Article) -> None:
        found = named_in(article.entities)
        found[TOPIC] = [
            Found(topic.label, topic.label, int(place == 0))
            for place, topic in enumerate(article.topics)
        ]
        found[VERDICT] = [
            Found(key_of(one), one, 1) for one in map(_verdict, article.claim_reviews)
        ]
        for kind, things in found.items():
            self.counts.add(kind, (article.date_published or "")[:MONTH_CHARS], things)


def _verdict(review: ClaimReview) -> str:
    if review.rating or review.rating_value is None:
        return review.rating or "no verdict"
    scale = "" if review.best_rating is None else f" of {review.best_rating:g}"
    return f"{review.rating_value:g}{scale}"
