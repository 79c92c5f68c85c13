"""Judges what a headline says about its record."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from transforms.screen.phrases import covered, fold, phrases, weight

_SEPARATOR = re.compile(r"\s[-–—·•»/]+\s|\s*[|｜]\s*|:+\s")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
# "Sorry, page not found!" is a wall's title. "Page not found errors double" is news.
_WALL_TITLE_SHARE = 0.7
# Shorter than this, a title is a section's name or a site's as often as a story's.
_STORY_WEIGHT = 22
_STORY_WORDS = 4
# As in "the Island Courier website".
_SITE_NAME_WORDS = 4
# No wall has a longer title, and matching costs time.
_MAX_TITLE_CHARS = 300


class Headline(NamedTuple):
    """``blank`` is missing, a placeholder or the site's name; ``label`` is a word or three."""

    form: Literal["blank", "label", "story", "wall"]
    walls: frozenset[str] = frozenset()  # the kinds of wall that have such a title
    text: str = ""


def judge_headline(headline: str | None, site_names: Iterable[str]) -> Headline:
    """Say whether a headline is a story's, a wall's, or says nothing."""
    text = (headline or "")[:_MAX_TITLE_CHARS]
    names = set(map(_squashed, site_names))
    parts = [part for part in _SEPARATOR.split(fold(text)) if _squashed(part) not in names]
    walls: set[str] = set()
    others = []
    for part in parts:
        if kinds := _walls_titled(part):
            walls |= kinds
        elif not is_placeholder(part):
            others.append(part)
    # "Access denied: how the city shuts out wheelchairs" has a story beside the phrase.
    if any(map(_is_story, others)) or (len(others) > 1 and _is_story(" ".join(others))):
        return Headline("story", text=text)
    if walls:
        return Headline("wall", frozenset(walls), text)
    return Headline("label" if others else "blank", text=text)


def is_placeholder(text: str) -> bool:
    """Say whether a text has no letters, or only words such as "Loading" and "Home"."""
    folded = fold(text)
    if not any(map(str.isalpha, folded)):
        return True
    hits = phrases("placeholders").find(folded)
    return bool(hits) and covered(folded, hits) == 1


def _walls_titled(part: str) -> set[str]:
    # "Sign in to" and "Cookies on" are followed by a site's name, which is not known here.
    for opener in phrases("openers").find(part):
        if opener.start == 0 and len(part[opener.end :].split()) <= _SITE_NAME_WORDS:
            return {opener.kind}
    hits = phrases("titles", "says", "gates").find(part)
    kinds = {hit.kind for hit in hits}
    if any(hit.role != "titles" for hit in hits):  # "We use cookies on our website"
        words = phrases("terms", "voice", "reporting").find(part)
        hits += [hit for hit in words if hit.role == "voice" or hit.kind in kinds]
    return kinds if kinds and covered(part, hits) >= _WALL_TITLE_SHARE else set()


def _is_story(part: str) -> bool:
    size = weight(part)
    return size >= _STORY_WEIGHT and (size > len(part) or len(part.split()) >= _STORY_WORDS)


def _squashed(name: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", name.casefold()).removeprefix("www").removeprefix("the")
