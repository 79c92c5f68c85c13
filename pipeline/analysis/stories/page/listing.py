"""A story as the page lists it. ``data/store.js`` reads these rows by their fields' names."""

from typing import Literal

import msgspec

from pipeline.analysis.stories.found import Found
from pipeline.analysis.stories.page.outlets import Role, shortened
from pipeline.analysis.stories.page.texts import TextPicker
from transforms.article import Article
from transforms.stories.dates import Period, is_before, period_of
from transforms.stories.story import Member

_URL_CHARS = 2000
_OPENING_CHARS = 120
_DATE_CHARS = 40


class Date(msgspec.Struct, frozen=True, array_like=True):
    """``start`` and ``seconds`` place it on the timeline, with UTC for a missing zone.

    ``order`` says whether it is surely before or after the date of the story's opening member.
    """

    stated: str | None
    start: int
    seconds: int
    doubt: Literal["estimated", "doubtful"] | None
    source: str | None
    order: Literal["before", "after"] | None


class Row(msgspec.Struct, frozen=True, array_like=True):
    """A member. ``text`` is its number among the story's texts, if the page holds it."""

    identifier: str | None
    url: str | None
    site: str | None
    publisher: str | None
    headline: str | None
    role: Role
    shared: float
    agency: str | None
    date: Date | None
    crawled: str | None
    text: int | Literal["none", "left_out"]


class Listed(msgspec.Struct, array_like=True):
    """The counts cover all members, also where ``members`` is cut. ``texts`` is a block's place."""

    identifier: str
    opening: str | None  # the first words, where no member has a headline
    because: str | None
    size: int
    outlets: int
    uncredited: int
    members: list[Row]
    texts: tuple[int, int] | None = None


def listed(found: Found, roles: list[Role], most: int, picker: TextPicker) -> Listed:
    """List the story's first ``most`` members, and offer their texts to the picker."""
    story, articles = found
    source = articles[0]
    opened = period_of(source) if source.date_published else None
    rows: dict[int, Row] = {}
    # Where there is no room for all, other outlets' texts matter more than duplicates.
    for at in sorted(range(most), key=lambda at: (at > 0 and roles[at] == "duplicate", at)):
        article = articles[at] if at else source
        rows[at] = _row(story.members[at], roles[at], article, opened, picker)
    members = [rows[at] for at in range(most)]
    opening = None
    if not any(row.headline for row in members):
        words = (source.article_body or "")[: 2 * _OPENING_CHARS].split()
        opening = shortened(" ".join(words), _OPENING_CHARS)
    outlets = len(roles) - roles.count("duplicate")
    counts = len(roles), outlets, roles.count("uncredited")
    return Listed(story.identifier, opening, story.first_because, *counts, members)


def _row(
    member: Member, role: Role, article: Article, opened: Period | None, picker: TextPicker
) -> Row:
    text: int | Literal["none", "left_out"] = "none"
    if (article.article_body or "").strip():
        text = "left_out" if (number := picker.add(article)) is None else number
    date = _date(article, opened)
    return Row(
        shortened(member.identifier),
        # Part of an address would lead to another page.
        member.url if len(member.url or "") <= _URL_CHARS else None,
        shortened(member.site),
        shortened(member.publisher),
        shortened(member.headline),
        role,
        member.shared,
        member.agency or None,
        date,
        None if date else shortened(article.date_created, _DATE_CHARS),
        text,
    )


def _date(article: Article, opened: Period | None) -> Date | None:
    # The time of the crawl is not a date of publication.
    period = period_of(msgspec.structs.replace(article, date_created=None))
    if period is None:
        return None
    evidence = article.evidence.get("datePublished")
    return Date(
        shortened(article.date_published, _DATE_CHARS),
        int(period.instant),
        int(period.end - period.start),
        None if period.is_sure else "estimated" if article.publish_date_estimated else "doubtful",
        shortened(evidence.source) if evidence else None,
        "before" if is_before(period, opened) else "after" if is_before(opened, period) else None,
    )
