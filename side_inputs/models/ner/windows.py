"""Runs a token classifier over texts of any length.

Windows overlap, and each token takes its tag from a window that has context on both sides of it.
Only then are tags joined into entities, so a name that lies across a join comes out whole.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from side_inputs.models.ner.tagger import Entities, Entity, Label, label_of

# From the tokens of a window to a row of scores for each.
Classify = Callable[[list[int]], Any]

# These models learn from single sentences, and find fewer names in longer stretches.
_WINDOW_TOKENS = 128
# An eighth of a window at either end is context only.
_MARGIN_DIVISOR = 8
# RoBERTa and its kin keep two of their positions for padding.
_RESERVED_POSITIONS = 2
_TAG = re.compile(r"(?:([BIESLU])[-_])?(.*?)(?:[-_]([BIESLU]))?")


class Tag(NamedTuple):
    label: Label | None
    opens: bool
    closes: bool


def read_tag(tag: str) -> Tag:
    """Read a tag of any usual scheme: IO, BIO, BIOES or BILOU."""
    found = _TAG.fullmatch(tag.strip().upper())
    assert found
    place, name = found[1] or found[3] or "I", found[2].partition("-")[0]
    return Tag(None if name == "O" else label_of(name), place in "BSU", place in "ESLU")


class TokenClassifier:
    """A Model, made of a ``tokenizers.Tokenizer`` and what scores its tokens."""

    def __init__(
        self, tokenizer: Any, classify: Classify, tags: Sequence[str], positions: int | None = None
    ) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # a text that spells out "[SEP]" is only text
        self._tokenizer, self._classify = tokenizer, classify
        self._tags = list(map(read_tag, tags))
        sample = tokenizer.encode("a")
        own = [at for at, sequence in enumerate(sample.sequence_ids) if sequence is not None]
        self._opening, self._closing = sample.ids[: own[0]], sample.ids[own[-1] + 1 :]
        most = min(_WINDOW_TOKENS, positions - _RESERVED_POSITIONS if positions else _WINDOW_TOKENS)
        self._width = most - len(self._opening) - len(self._closing)

    def __call__(self, texts: Sequence[str]) -> list[Entities]:
        # Padding to a neighbour's length would make a text's scores depend on that neighbour.
        return [self._entities(text) for text in texts]

    def _entities(self, text: str) -> Entities:
        tokens = self._tokenizer.encode(text, add_special_tokens=False)
        found: list[Entity] = []
        is_open = False
        for start, end, tag in _words(text, tokens.offsets, self._tags_of(tokens.ids)):
            if is_open and tag.label == found[-1].label and not tag.opens:
                found[-1] = found[-1]._replace(end=end)
            elif tag.label:
                found.append(Entity(start, end, tag.label))
            is_open = bool(tag.label) and not tag.closes
        return tuple(found)

    def _tags_of(self, ids: list[int]) -> list[Tag]:
        numbers: list[int] = []
        margin = self._width // _MARGIN_DIVISOR
        while (done := len(numbers)) < len(ids):
            start = max(0, done - margin)
            end = min(start + self._width, len(ids))
            window = [*self._opening, *ids[start:end], *self._closing]
            scores = self._classify(window)
            if scores.shape != (len(window), len(self._tags)):
                raise ValueError("it is no token classifier, as it does not label each token")
            shift = len(self._opening) - start
            kept = end if end == len(ids) else end - margin
            numbers += scores[done + shift : kept + shift].argmax(axis=1).tolist()
        return [self._tags[number] for number in numbers]


def _words(
    text: str, offsets: Sequence[tuple[int, int]], tags: Sequence[Tag]
) -> Iterator[tuple[int, int, Tag]]:
    """Join the pieces of each word. Models are trained to tag only the first."""
    word: tuple[int, int, Tag] | None = None
    for (start, end), tag in zip(offsets, tags, strict=True):
        start = end - len(text[start:end].lstrip())
        if start == end:
            continue
        if word and (start < word[1] or (start == word[1] and _is_within_word(text, start))):
            word = (word[0], end, word[2])
            continue
        if word:
            yield word
        word = (start, end, tag)
    if word:
        yield word


def _is_within_word(text: str, at: int) -> bool:
    # Scripts from Thai on may have no spaces, or write particles onto a name.
    pair = text[at - 1 : at + 1]
    return pair.isalnum() and all(char < "\u0e00" or char.lower() != char.upper() for char in pair)
