"""Finds the phrases of walls, in every language, in one pass over a text."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from side_inputs.languages.word_lists import words_by_language
from side_inputs.platform.cache import once_per_process

_CHOICES = re.compile(r"\{([^{}]*)\}")
_GREEK_ACCENTS = tuple(zip("άέήίόύώ", "αεηιουω", strict=True))
# From here on lie the scripts that put no space between words, or none before an ending.
_FIRST_UNSPACED = "\u2e80"


class Hit(NamedTuple):
    """A phrase at ``text[start:end]``, from the list ``KIND_ROLE`` of a language."""

    start: int
    end: int
    kind: str
    role: str
    language: str


class Phrases:
    """The word lists of some roles, such as ``says``, ready to search for."""

    def __init__(self, roles: tuple[str, ...]) -> None:
        self._meanings: list[tuple[bool, str, str, str]] = []
        spellings = []
        for language, lists in words_by_language("screen").items():
            for key, entries in lists.items():
                kind, _, role = key.rpartition("_")
                for phrase in _spelled_out(entries) if role in roles else ():
                    spellings.append(phrase.removesuffix("*"))
                    self._meanings.append((phrase.endswith("*"), kind, role, language))
        self._automaton = AhoCorasick(spellings)

    def find(self, folded: str) -> list[Hit]:
        """Return the phrases that stand as whole words in a text from ``fold``."""
        hits = []
        for index, start, end in self._automaton.find_matches_as_indexes(folded, overlapping=True):
            is_stem, kind, role, language = self._meanings[index]
            if _is_edge(folded, start) and (is_stem or _is_edge(folded, end)):
                hits.append(Hit(start, end, kind, role, language))
        return hits


@once_per_process
def phrases(*roles: str) -> Phrases:
    return Phrases(roles)


def fold(text: str) -> str:
    """Return text as the lists are matched: in lower case, with one kind of apostrophe."""
    folded = text.replace("İ", "i").casefold().replace("’", "'")
    # Greek capitals drop their accents, and a stem's accent moves with its ending.
    for accented, plain in () if folded.isascii() else _GREEK_ACCENTS:
        folded = folded.replace(accented, plain)
    return folded


def weight(text: str) -> int:
    """Return a text's length as Latin letters would write it. A Chinese character is three."""
    return len(text) if text.isascii() else sum(3 if c >= _FIRST_UNSPACED else 1 for c in text)


def covered(folded: str, hits: list[Hit]) -> float:
    """Return the share of a text's letters and digits that lie within hits."""
    inside = {place for hit in hits for place in range(hit.start, hit.end)}
    places = [place for place, character in enumerate(folded) if character.isalnum()]
    return sum(place in inside for place in places) / max(len(places), 1)


def _is_edge(text: str, place: int) -> bool:
    pair = text[place - 1 : place + 1] if place else ""
    return len(pair) < 2 or not pair.isalnum() or max(pair) >= _FIRST_UNSPACED


def _spelled_out(entries: list[str]) -> Iterator[str]:
    for entry in entries:
        parts = _CHOICES.split(fold(unicodedata.normalize("NFC", entry)))
        for choice in itertools.product(*(part.split("|") for part in parts)):
            yield "".join(choice).strip()
