"""Splits a text into sentences, and says of each whether a wall or a reporter wrote it."""

import re
from typing import NamedTuple

from transforms.screen.phrases import Hit, covered, fold, phrases, weight

_QUOTED = re.compile(
    r'"[^"\n]{1,300}"|[“„][^“”„\n]{1,300}[”“]|«[^«»\n]{1,300}»|»[^«»\n]{1,300}«|「[^「」\n]{1,300}」'
    r"|(?<!\w)[‘'](?:[^‘’'\n]|(?<=\w)[’'](?=\w)){1,200}[’'](?!\w)"
)
# Greek asks its questions with a semicolon.
_BREAK = re.compile(r"(?<=[.!?…؟])\s+|(?<=[ά-ώ];)\s+|(?<=[。！？])|\n+")
# A button, a field's name or a menu item: too short to tell anything.
_LABEL_WEIGHT = 32
# "Sorry, " may come before a phrase that opens its sentence.
_OPENING_CHARS = 12
# A sentence with this much of a wall's phrases in it needs no other evidence.
_PHRASE_SHARE = 0.4


class Sentence(NamedTuple):
    """A sentence that starts at ``start``, with the phrases that it holds."""

    start: int
    text: str
    weight: int
    spoken: list[Hit]  # what a wall says to its reader, outside quotation marks
    words: list[Hit]  # a wall's terms, and words such as "you" and "we"
    is_reported: bool

    @property
    def is_label(self) -> bool:
        return self.weight < _LABEL_WEIGHT

    def has(self, role: str, languages: set[str], kinds: tuple[str, ...] = ("",)) -> bool:
        """Say whether it has a word from the lists of these languages and kinds of wall."""
        return any(
            hit.role == role and hit.language in languages and hit.kind in kinds
            for hit in self.words
        )


def sentences_of(text: str) -> list[Sentence]:
    """Return a text's sentences and lines. A quotation is never split."""
    unquoted = _QUOTED.sub(lambda match: "_" * len(match[0]), text)
    edges = [0, *(edge for gap in _BREAK.finditer(unquoted) for edge in gap.span()), len(text)]
    return [
        _sentence(start, text[start:end], unquoted[start:end])
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        if end > start
    ]


def _sentence(start: int, text: str, unquoted: str) -> Sentence:
    folded = fold(unquoted)
    words = phrases("terms", "voice", "reporting").find(fold(text))
    spoken = phrases("says", "gates").find(folded)
    if spoken and covered(folded, spoken) < _PHRASE_SHARE:
        spoken = [hit for hit in spoken if _is_meant(hit, words)]
    # "According to our policy, you may" reports nothing. The "we" of a quotation is no address.
    own = words if text == unquoted else phrases("terms", "voice", "reporting").find(folded)
    reporters = {hit.language for hit in own if hit.role == "reporting"}
    addresses = {hit.language for hit in own if hit.role == "voice"}
    is_reported = bool(reporters - addresses) and weight(text) >= _LABEL_WEIGHT
    return Sentence(start, text, weight(text), [] if is_reported else spoken, words, is_reported)


def _is_meant(phrase: Hit, words: list[Hit]) -> bool:
    """Tell "We and our partners" from "We and our neighbours", and a notice from news of one."""
    near = [
        hit
        for hit in words
        if "any" in (hit.language, phrase.language) or hit.language == phrase.language
    ]
    kinds = kindred(phrase.kind)
    on_topic = any(hit.kind in kinds for hit in near)
    addresses = any(hit.role == "voice" for hit in near)
    return on_topic and (addresses or phrase.start <= _OPENING_CHARS)


def kindred(kind: str) -> tuple[str, ...]:
    """Return the kinds of wall whose terms a wall of this kind uses. A paywall offers a login."""
    return (kind, "login") if kind == "paywall" else (kind,)
