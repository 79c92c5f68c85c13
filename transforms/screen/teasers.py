"""Finds where a teaser of real text ends and its paywall begins."""

from transforms.screen.phrases import fold, phrases
from transforms.screen.sentences import Sentence, sentences_of
from transforms.screen.walls import longest_prose, wall_languages

# Room for a paywall's offers and small print after the phrase that bars the way.
_TAIL_CHARS = 1200
# With this much prose after it, the phrase was an advertisement and the story goes on.
_STORY_GOES_ON_WEIGHT = 140
# A wall's sentence has no more than this ahead of its phrase: "We are glad that you like it, but".
_MAX_PREAMBLE_CHARS = 60
_KINDS = ("paywall", "login")


def teaser_of(body: str) -> str | None:
    """Return the text ahead of a closing "Subscribe to read on", or None if there is no such end.

    A plain "Subscribe now" ends many whole articles, and is not taken for one.
    """
    offset = max(len(body) - _TAIL_CHARS, 0)
    if not phrases("gates").find(fold(body[offset:])):
        return None
    sentences = sentences_of(body[offset:])
    languages = wall_languages(sentences)
    for place, sentence in enumerate(sentences):
        rest = sentences[place:]
        if (
            any(hit.role == "gates" for hit in sentence.spoken)
            and not any(one.is_reported for one in rest)
            and longest_prose(rest, languages, _KINDS) < _STORY_GOES_ON_WEIGHT
        ):
            start = _wall_start(sentences[: place + 1])
            return body[: offset + start].rstrip() or None
    return None


def _wall_start(sentences: list[Sentence]) -> int:
    """Return where the wall begins whose gate is the last of these sentences."""
    *before, first = sentences
    while before and (before[-1].spoken or before[-1].is_label):
        earlier = before.pop()
        first = earlier if earlier.spoken else first
    # A teaser that breaks off in mid-sentence shares that sentence with the wall.
    phrase = min(hit.start for hit in first.spoken)
    return first.start + (phrase if phrase > _MAX_PREAMBLE_CHARS else 0)
