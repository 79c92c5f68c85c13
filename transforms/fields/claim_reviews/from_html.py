"""Finds a page's claim reviews, in its JSON-LD and its microdata."""

from collections.abc import Iterator

import msgspec

from side_inputs.publishers.sites import host_of
from transforms.article import ClaimReview
from transforms.documents.html.addresses import absolute
from transforms.documents.html.metadata import Thing, listed, text_in, types_of
from transforms.documents.html.microdata import Microdata
from transforms.documents.html.page import ParsedPage
from transforms.documents.html.tree import Element
from transforms.fields.claim_reviews.ownership import Marked, why_not_own
from transforms.fields.claim_reviews.properties import NAMES, review_of, text_of
from transforms.record import Note, Record

FIELD = "claimReviews"
MAX_REVIEWS = 200
# Set by rule: the values are the page's own statement, and only their owner can be mistaken.
_CONFIDENCE = 0.95
_ITEMS = '[itemtype*="ClaimReview" i]'
# A search for these spares most pages the selector.
_TYPE_ENDINGS = ("laimReview", "laimreview", "LAIMREVIEW")
_LISTING_PROPERTIES = ("itemListElement", "item", "dataFeedElement", "citation", "relatedLink")
_TITLES = "h2, h3, h4, h5, [itemprop~=claimReviewed], [itemprop~=headline]"
# A title, a summary, the claim and the verdict.
_MAX_TEASER_CHARS = 800
_MAX_TEASER_TITLES = 4


def with_claim_reviews(record: Record, page: ParsedPage, explain: bool) -> Record:
    """Give the article the reviews that are the page's own, each once, in the page's order."""
    found = [*_from_json_ld(page), *_from_microdata(page)]
    if not found:
        return record
    judged = list(zip(found, why_not_own(found, page), strict=True))
    if explain:
        record = record.with_notes(*(_note(one, why) for one, why in judged if why))
    if not (own := [one for one, why in judged if why is None]):
        return record
    record = record.with_article(claim_reviews=_merged([one.review for one in own]))
    return record.with_evidence(FIELD, own[0].source, _CONFIDENCE)


def _from_json_ld(page: ParsedPage) -> Iterator[Marked]:
    things = [one for one in page.json_ld if "claimReviewed" in one or _is_review(one)]
    if not things:
        return
    entries = {
        id(entry)
        for one in page.json_ld
        for name in _LISTING_PROPERTIES
        for entry in listed(one.get(name))
    }
    for thing in things[:MAX_REVIEWS]:
        if review := review_of(thing, page):
            address = _address(thing, page)
            yield Marked(review, "json_ld", address, _title(thing), id(thing) in entries)


def _is_review(thing: Thing) -> bool:
    return "reviewRating" in thing and "claimreview" in map(str.lower, types_of(thing))


def _from_microdata(page: ParsedPage) -> Iterator[Marked]:
    if not any(map(page.tree.mentions, _TYPE_ENDINGS)):
        return
    microdata = Microdata(page.tree, NAMES)
    for element in page.tree.find_all(_ITEMS)[:MAX_REVIEWS]:
        thing = microdata.item(element)
        if review := review_of(thing, page):
            address = _address(thing, page)
            link = None if address else _teaser_link(element, page)
            yield Marked(review, "microdata", address or link, _title(thing), link is not None)


def _title(thing: Thing) -> str | None:
    return text_of([thing], "headline") or text_of([thing], "name")


def _address(thing: Thing, page: ParsedPage) -> str | None:
    """An ``@id`` is left out: it is often a name in the form of an address."""
    stated = text_in(thing.get("url"), "url") or text_in(thing.get("mainEntityOfPage"), "@id")
    if stated and stated.startswith("www."):
        stated = f"//{stated}"
    return absolute(stated, page.base)


def _teaser_link(element: Element, page: ParsedPage) -> str | None:
    """Return the page of the same site to which a short item's title or claim leads."""
    if element.find("h1") or len("".join(element.text().split())) > _MAX_TEASER_CHARS:
        return None
    for title in element.find_all(_TITLES)[:_MAX_TEASER_TITLES]:
        link = title.find("a[href]")
        if link and 2 * len(link.text().strip()) < len(title.text().strip()):
            continue  # a few of its words lead to the claimant's page, or to a tag's
        around: Element | None = title
        while link is None and around is not None:
            link, around = around if around.tag == "a" else None, around.parent
        address = absolute(link.get("href"), page.base) if link else None
        if address and host_of(address) == host_of(page.url):
            return address
    return None


def _merged(reviews: list[ClaimReview]) -> tuple[ClaimReview, ...]:
    """Join the statements of one review, as a page that has both kinds of markup makes them."""
    kept: list[ClaimReview] = []
    for review in reviews:
        for place, earlier in enumerate(kept):
            if _agree(earlier, review):
                stated = msgspec.structs.asdict(earlier).items()
                known = {name: value for name, value in stated if value not in (None, ())}
                known["claim_urls"] = tuple(dict.fromkeys(earlier.claim_urls + review.claim_urls))
                kept[place] = msgspec.structs.replace(review, **known)
                break
        else:
            kept.append(review)
    return tuple(kept)


def _agree(first: ClaimReview, second: ClaimReview) -> bool:
    pairs = ((first.rating, second.rating), (first.claimant, second.claimant))
    return _letters(first.claim) == _letters(second.claim) and all(
        not (one and other) or _letters(one) == _letters(other) for one, other in pairs
    )


def _letters(text: str | None) -> str:
    return (text or "").strip("\"'“”„‘’«» .").casefold()


def _note(one: Marked, why: str) -> Note:
    value = ": ".join(filter(None, (one.review.rating, one.review.claim)))
    return Note(FIELD, value, one.source, why)
