"""A story: articles that share their text, as ``stories.jsonl`` has them."""

import hashlib
from collections.abc import Sequence
from typing import Literal

import msgspec

from transforms.article import Article
from transforms.stories.addresses import site_of_article
from transforms.stories.credits import agency_of, is_credited
from transforms.stories.dates import period_of
from transforms.stories.fingerprints import Fingerprints
from transforms.stories.first import Reason, first_of
from transforms.stories.passages import Overlap

Relation = Literal["first", "duplicate", "copy"]


class Member(msgspec.Struct, frozen=True, rename="camel"):
    """``shared`` is the part of its text that the story's opening member has too.

    Only a copy has ``credited``, which is None if the first is unknown. ``agency`` is the news
    agency that the article says it is from, where that is not its own outlet.
    """

    identifier: str
    url: str | None
    site: str | None
    publisher: str | None
    headline: str | None
    date_published: str | None
    relation: Relation
    shared: float
    credited: bool | msgspec.UnsetType | None = msgspec.UNSET
    agency: str | msgspec.UnsetType = msgspec.UNSET


class Story(msgspec.Struct, frozen=True, rename="camel"):
    """``members`` opens with the first, or else with the earliest. The rest follow by date."""

    identifier: str
    first: str | None
    first_because: Reason | None
    members: tuple[Member, ...]


def story_of(articles: Sequence[Article]) -> tuple[Story, list[int]]:
    """Return the story of articles that share their text, and the index of each member in them.

    No more than two of the articles are held at a time.
    """
    first = first_of(articles)
    opening = first.best[0] if first.number is None else first.number
    source, main_versions = articles[opening], set(first.best)
    text = Fingerprints(source.article_body or "")
    placed = []
    for index, article in enumerate(articles):
        relation: Relation = "copy" if index in main_versions else "duplicate"
        credited: bool | msgspec.UnsetType | None = msgspec.UNSET
        if index == first.number:
            relation = "first"
        elif relation == "copy":
            credited = None if first.number is None else is_credited(article, source)
        member = _member(article, relation, _shared(article, source, text), credited)
        period = period_of(article) if article.date_published else None
        place = index != opening, not period, period.instant if period else 0, relation
        placed.append(((*place, article.identifier, article.url or "", index), member))
    placed.sort(key=lambda pair: pair[0])
    name = f"{source.identifier}\n{source.url or source.article_body}".encode(errors="replace")
    story = Story(
        hashlib.sha256(name).hexdigest()[:16],
        None if first.number is None else source.identifier,
        first.because,
        tuple(member for _, member in placed),
    )
    return story, [place[-1] for place, _ in placed]


def is_copied_from_first(story: Story, member: Member) -> bool:
    """Say whether a member is a copy that, for all we know, was taken from the story's first.

    One that credits an agency and not the first has its text from that agency.
    """
    is_copy = story.first is not None and member.relation == "copy"
    return is_copy and (member.credited is True or member.agency is msgspec.UNSET)


def _shared(article: Article, source: Article, text: Fingerprints) -> float:
    if (article.article_body or "") == (source.article_body or ""):
        return 1.0
    return round(Overlap(Fingerprints(article.article_body or ""), text).share, 2)


def _member(
    article: Article, relation: Relation, shared: float, credited: bool | msgspec.UnsetType | None
) -> Member:
    return Member(
        article.identifier,
        article.url,
        site_of_article(article),
        article.publisher,
        article.headline,
        article.date_published,
        relation,
        shared,
        credited,
        agency_of(article) or msgspec.UNSET,
    )
