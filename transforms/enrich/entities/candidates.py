"""Finds every stretch of words that could be a name. They may overlap."""

import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from side_inputs.models.ner.tagger import Entity, Label
from transforms.enrich.entities.boundaries import holder_in, owned_in
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.words import Word

_MOST_WORDS = 10
_MOST_KNOWN_WORDS = 3
_MOST_LINKS = 2  # in a row, as in "of the"
_JOINING = frozenset({"links", "particles", "conjunctions"})
_GRAMMAR = frozenset({"articles", "links", "conjunctions", "locatives"})


class Mark(NamedTuple):
    """What the model found, as the places of its first and last word."""

    first: int
    last: int
    label: Label


class Candidate(NamedTuple):
    """``first`` and ``last`` are the places of words."""

    first: int
    last: int
    form: str


def marks_of(reading: Reading, found: Sequence[Entity]) -> list[Mark | None]:
    """Return for each word the model's entity that it is in, less what leads up to it."""
    words = reading.words
    ends = [word.end for word in words]
    marks: list[Mark | None] = [None] * len(words)
    for entity in found:
        first = last = bisect.bisect_right(ends, entity.start)
        while last < len(words) and words[last].start < entity.end:
            last += 1
        last -= 1
        while first <= last and _leads_in(words[first], entity.label, first < last):
            first += 1
        while first <= last and "small" in words[last].traits:
            last -= 1
        first = owned_in(reading, first, last) or first
        holder = holder_in(words, first, last) if first < last else None
        mark = Mark(holder, last, "person") if holder else Mark(first, last, entity.label)
        marks[mark.first : last + 1] = [mark] * (last + 1 - mark.first)
    return marks


def _leads_in(word: Word, label: Label, has_more: bool) -> bool:
    is_title = "honorifics" in word.traits or (label == "person" and "titles" in word.traits)
    is_article = word.folded == "the" or (word.opens_sentence and "articles" in word.traits)
    return not word.is_capital or (has_more and (is_title or is_article))


def candidates_of(reading: Reading, marks: Sequence[Mark | None]) -> list[Candidate]:
    """Return the stretches that begin and end with a capital, and those that are known names."""
    words, text, find = reading.words, reading.text, reading.known
    found = []
    for first, word in enumerate(words):
        if not word.is_capital:
            if len(word.text) == 3 and _is_credit(word, reading) and find(word.text):
                found.append(Candidate(first, first, word.text))
            continue
        if "honorifics" in word.traits:
            continue
        is_grammar = word.folded == "the" or _is_grammar(word, reading)
        ends = set() if is_grammar else set(_ends(words, marks, first))
        # A known name may start with an article, or go on in small letters: "Le Monde".
        more = range(first + 1, min(first + _MOST_KNOWN_WORDS, len(words)))
        for last in sorted(ends.union(more) if word.folded in reading.openers else ends):
            form = text[word.start : words[last].end]
            if len(form) > 1 and (last in ends or find(form)):
                found.append(Candidate(first, last, form))
    return found


def _is_credit(word: Word, reading: Reading) -> bool:
    """The agencies that spell themselves small, such as dpa, are German."""
    return reading.language == "de" or word.gap.endswith(("(", "/"))


def _is_grammar(word: Word, reading: Reading) -> bool:
    """Say whether a word owes its capital to its place. "May" does not, beside "Theresa May"."""
    if not word.opens_sentence or "particles" in word.traits:
        return False
    is_stop = "stop" in word.traits and word.text not in reading.capital_words
    return is_stop or bool(word.traits & _GRAMMAR)


def is_joined(word: Word) -> bool:
    """Say whether nothing but a space parts a word from the one before."""
    return word.gap in (" ", "")


def _ends(words: Sequence[Word], marks: Sequence[Mark | None], first: int) -> Iterator[int]:
    yield first
    links, mark = 0, marks[first]
    for at in range(first + 1, min(first + _MOST_WORDS, len(words))):
        word = words[at]
        is_marked = mark is not None and marks[at] is mark
        is_possessed = word.text == "s" and word.gap in ("'", "’")  # "People's Party"
        if not (is_joined(word) or is_possessed) or "honorifics" in word.traits:
            return
        if word.is_capital or (is_marked and "number" in word.traits):
            links = 0
            if word.folded != "the":
                yield at
        elif links < _MOST_LINKS and (word.traits & _JOINING or is_possessed or is_marked):
            links += 1
        else:
            return
