"""Gathers the mentions of one source's bylines into the people and organisations that signed."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from transforms.authors.byline import Byline
from transforms.authors.lexicon import name_key
from transforms.authors.mentions import CREDITED, Mention
from transforms.authors.outlets import Outlets

Reading = tuple[Byline, list[Mention]]


class Signature(msgspec.Struct, frozen=True):
    """Who signed, by one source. ``own`` is the outlet itself, where it signed alone."""

    source: str
    people: tuple[Mention, ...] = ()
    organizations: tuple[Mention, ...] = ()
    pen_names: tuple[Mention, ...] = ()
    own: tuple[Mention, ...] = ()
    others: tuple[Mention, ...] = ()  # what was weighed and set aside


def signature_of(readings: Sequence[Reading], outlets: Outlets) -> Signature:
    """Return each name once, in order, from bylines whose doubts are settled."""
    groups: dict[str, list[Mention]] = {
        name: [] for name in ("people", "organizations", "pen_names", "own", "others")
    }
    standing = max(
        (m.standing for _, all in readings for m in all if m.kind == "person"), default=0
    )
    credited = {m.text for _, mentions in readings for m in mentions if m.why == CREDITED}
    for byline, mentions in readings:
        for mention in mentions:
            if len(mentions) == 1 and mention.text in credited:
                mention = replace(mention, kind="nobody", why=CREDITED)
            group = _group(mention, byline, mentions, outlets)
            if group == "people" and mention.standing < standing:
                group, mention = "others", replace(mention, why="others stand more clearly")
            groups[group].append(mention)
    return Signature(
        readings[0][0].source, **{name: once_each(group) for name, group in groups.items()}
    )


def _group(mention: Mention, byline: Byline, beside: list[Mention], outlets: Outlets) -> str:
    if mention.kind == "person":
        return "people"
    if mention.kind == "pen_name" and byline.is_name:
        return "pen_names"
    if mention.kind not in ("agency", "organization"):
        return "others"
    # Templates and crawlers put the site's name where the author's should be.
    is_alone = all(other.kind not in ("person", "agency") for other in beside)
    if mention.kind == "organization" and is_alone and outlets.is_own(mention.text):
        return "own"
    return "organizations"


def once_each(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    """Keep each name at its first place, in its fullest spelling."""
    kept: dict[str, Mention] = {}
    for mention in mentions:
        key = name_key(mention.text)
        if key not in kept or _detail(mention.text) > _detail(kept[key].text):
            kept[key] = mention
    return tuple(kept.values())


def _detail(name: str) -> tuple[bool, int]:
    """Accents and inner capitals are what a slug or a shouted name has lost."""
    return not name.isupper(), sum(not char.isascii() or char.isupper() for char in name)
