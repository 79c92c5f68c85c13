"""Reads one ClaimReview's properties, whether they came from JSON-LD or from microdata."""

import re
import unicodedata
from typing import Any

from transforms.article import ClaimReview
from transforms.decode.text import mend_line
from transforms.documents.html.addresses import absolute, is_front_page, same_page
from transforms.documents.html.metadata import Thing, listed, resolved, text_in, types_of
from transforms.documents.html.page import ParsedPage
from transforms.fields.dates.parsing.finding import Reading, read_date
from transforms.fields.language.from_html import locale_of

NAMES = [
    "claimReviewed",
    "reviewRating",
    "alternateName",
    "name",
    "ratingValue",
    "bestRating",
    "worstRating",
    "itemReviewed",
    "author",
    "datePublished",
    "firstAppearance",
    "appearance",
    "url",
    "sameAs",
    "text",
    "headline",
    "mainEntityOfPage",
]
MAX_TEXT_CHARS = 5000
MAX_URLS = 200

_FIGURES = r"[-+]?\d{1,9}(?:[.,]\d{1,9})?"
# Google's guide allows "4", "6 / 10" and "60%".
_NUMBER = re.compile(rf"({_FIGURES})(?: ?/ ?({_FIGURES})| ?(%))?")
# What a template prints for a value that it lacks.
_BLANKS = frozenset({"null", "undefined"})
# A post is below an account's page, as in /someone/status/1, or has a query.
_POST = re.compile(r"https?://[^/]+/(?!wiki/)[^/?]*(?:/[^/]|/?\?.*=)")


def review_of(thing: Thing, page: ParsedPage) -> ClaimReview | None:
    """Return the review, or None for a template that was left with no claim and no verdict."""
    reviewed = _objects(thing.get("itemReviewed"), page, "url")
    item = reviewed[0] if reviewed else {}
    firsts = _objects(item.get("firstAppearance"), page, "url")
    works = reviewed + firsts + _objects(item.get("appearance"), page, "url")
    authors = [one for work in [item, *firsts[:1]] for one in _objects(work.get("author"), page)]
    claims = [one for one in reviewed if "Claim" in types_of(one)]
    claim = text_of([thing], "claimReviewed") or text_of(claims, "text")
    # Microdata that opens no item for the rating leaves its properties on the review.
    ratings = _objects(thing.get("reviewRating"), page, "ratingValue")
    loose = {key: value for key, value in thing.items() if key != "name"}
    rating = _verdict([*ratings, loose] if "alternateName" in loose else ratings)
    if not (claim or rating):
        return None
    return ClaimReview(
        claim,
        rating,
        *_numbers([*ratings, loose]),
        claimant=text_of(authors, "name"),
        claim_date=_date(reviewed + firsts, page),
        claim_urls=_urls(works, [] if claims else authors, page),
    )


def text_of(things: list[Thing], name: str) -> str | None:
    """Return the first value of a property that is more than a blank, mended."""
    for value in (value for thing in things for value in listed(thing.get(name))):
        written = str(value) if type(value) in (int, float) else text_in(value) or ""
        if (text := _mended(written[:MAX_TEXT_CHARS])) and text not in _BLANKS:
            return text
    return None


def _mended(written: str) -> str:
    """Sound text keeps its code points, so that a claim equals its entry in other databases."""
    spaced, mended = " ".join(written.split()), mend_line(written)
    # Thai, Khmer and Burmese part their words with zero-width spaces.
    is_sound = mended and unicodedata.normalize("NFC", spaced.replace("\u200b", "")) == mended
    return spaced if is_sound else mended


def _objects(value: Any, page: ParsedPage, name: str = "name") -> list[Thing]:
    """Return a property's objects. A bare value stands for an object with that as its ``name``."""
    found = (resolved(one, page.json_ld) for one in listed(value)[:MAX_URLS])
    return [one if isinstance(one, dict) else {name: one} for one in found]


def _verdict(ratings: list[Thing]) -> str | None:
    for name in ("alternateName", "name", "ratingValue"):
        stated = (one.get(name) for one in ratings)
        if flags := [one for one in stated if isinstance(one, bool)]:  # "False" without its quotes
            return str(flags[0])
        word = text_of(ratings, name)
        if word and not (name == "ratingValue" and _NUMBER.fullmatch(word)):
            return word
    return None


def _numbers(ratings: list[Thing]) -> tuple[float | None, float | None, float | None]:
    stated = [
        _NUMBER.fullmatch(text_of(ratings, name) or "")
        for name in ("ratingValue", "bestRating", "worstRating")
    ]
    value, best, worst = (float(one[1].replace(",", ".")) if one else None for one in stated)
    if (given := stated[0]) and best is None and (given[2] or given[3]):
        best = float((given[2] or "100").replace(",", "."))
    # Fact-checkers write -1, or a scale with one step, for a verdict that has no number.
    if best is not None and best == worst:
        return None, None, None
    if value == -1 and min(best or 0, worst or 0) > -1:
        value = None
    return value, best, worst


def _date(works: list[Thing], page: ParsedPage) -> str | None:
    written = text_of(works, "datePublished")
    date = read_date(written, Reading(locale=locale_of(page))) if written else None
    return str(date) if date else None


def _urls(works: list[Thing], authors: list[Thing], page: ParsedPage) -> tuple[str, ...]:
    # Markup older than the type Claim gives the post's address as its author's ``sameAs``.
    found = _addresses(works, "url", "sameAs") or filter(_POST.match, _addresses(authors, "sameAs"))
    others = (url for url in found if not same_page(url, page.url) and not is_front_page(url))
    return tuple(dict.fromkeys(others))[:MAX_URLS]


def _addresses(things: list[Thing], *names: str) -> list[str]:
    values = (
        one for thing in things for name in names for one in listed(thing.get(name))[:MAX_URLS]
    )
    texts = (text_in(value, "url") or "" for value in values)
    return [url for text in texts if "//" in text[:8] and (url := absolute(text, None))]
