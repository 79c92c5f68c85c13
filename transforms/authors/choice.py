"""Chooses an article's authors among what its sources say."""

from collections.abc import Sequence

import msgspec

from transforms.authors.lexicon import name_key
from transforms.authors.mentions import Mention
from transforms.authors.signature import Signature, once_each

CRAWLER = "crawler"
# How far to trust each source, best first. A source that is not here counts as the crawler does.
TRUST = {
    "json_ld": 0.95,
    "byline": 0.9,
    "meta": 0.85,
    "page_text": 0.82,
    CRAWLER: 0.8,
    "text": 0.75,
    "author_box": 0.7,
    "script": 0.65,
    "sign_off": 0.6,
    "bare_name": 0.5,
}
_SEEN_BY_READERS = ("byline", "page_text", "text")
_AGREED = 0.98  # two sources name the same people
_BY_MODEL = 0.9  # a share of the source's trust, where a name rests on the model alone
_PEN_NAME = 0.7


class Choice(msgspec.Struct, frozen=True):
    people: tuple[Mention, ...] = ()
    organizations: tuple[Mention, ...] = ()
    source: str = CRAWLER
    confidence: float = 0.0


def _trust(signature: Signature) -> float:
    return TRUST.get(signature.source, TRUST[CRAWLER])


def _keys(mentions: Sequence[Mention]) -> set[str]:
    return {name_key(mention.text) for mention in mentions}


def _has_full_name(signature: Signature) -> bool:
    return any(" " in one.text or one.standing == 2 for one in signature.people)


def choose(signatures: Sequence[Signature]) -> Choice:
    """Prefer full names to first names and pen names, those to desks, and those to the outlet."""
    ranked = sorted(signatures, key=_trust, reverse=True)
    if named := [one for one in ranked if _has_full_name(one)]:
        return _people(named)
    agencies = once_each(m for one in ranked for m in one.organizations if m.kind == "agency")
    for one in ranked:
        if people := one.people or one.pen_names:
            return Choice(people, agencies, one.source, _trust(one) * _PEN_NAME)
    for one in ranked:
        if one.organizations and (not agencies or _keys(agencies) & _keys(one.organizations)):
            return Choice((), one.organizations, one.source, _trust(one))
    for one in ranked:
        # Elsewhere the outlet's own name is a template's default, and says what publisher does.
        if one.own and one.source in _SEEN_BY_READERS:
            return Choice((), one.own[:1], one.source, _trust(one))
    return Choice()


def _people(named: list[Signature]) -> Choice:
    best = named[0]
    # Metadata often holds only the first of the authors that the page shows.
    for other in named[1:]:
        if other.source == "byline" and _keys(best.people) < _keys(other.people):
            best = other
        # A crawler adds the authors of teasers to those whom the text itself names.
        if (best.source, other.source) == (CRAWLER, "text") and _keys(other.people) < _keys(
            best.people
        ):
            best = other
    agreeing = [one for one in named if _keys(one.people) == _keys(best.people)]
    confidence = _AGREED if len(agreeing) > 1 else _trust(best)
    if len(agreeing) == 1 and any(person.by_model for person in best.people):
        confidence *= _BY_MODEL
    agencies = [m for one in agreeing for m in one.organizations if m.kind == "agency"]
    people = once_each((*best.people, *(person for one in agreeing for person in one.people)))
    return Choice(people, once_each((*best.organizations, *agencies)), best.source, confidence)
