"""Chooses among the candidates, so that a name has one type throughout an article."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from side_inputs.models.ner.tagger import Label
from transforms.enrich.entities.candidates import Candidate, is_joined
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.scorer import LABELS, Chances
from transforms.enrich.surnames import Name, surname_of

# A candidate needs the first chance to claim its words, and a name the second for its best type.
_LEAST_TO_CLAIM, _LEAST_TO_COUNT = 0.12, 0.3
# Of two overlapping candidates that are about as likely, the longer is more often the name.
_WORD_GAIN = 0.05
# What the chance of a type is multiplied by, where a longer name of that type has the word.
_SURNAME_GAIN, _FIRST_WORD_GAIN = 10.0, 3.0
_PERSON, _ORGANIZATION, _PLACE = range(len(LABELS))


class Mention(NamedTuple):
    """``before`` are the traits of the word that leads to it."""

    start: int
    form: str
    name: Name
    label: Label
    before: frozenset[str] = frozenset()


def mentions_of(
    reading: Reading, candidates: Sequence[Candidate], chances: Chances
) -> list[Mention]:
    """Return the mentions in the order of the text."""
    names = {one.form: reading.name_of(one.form) for one in candidates}
    sums = chances.sum(axis=1)
    ranks = (sums + [_WORD_GAIN * (one.last - one.first) for one in candidates]).tolist()
    order = sorted(range(len(candidates)), key=lambda at: -ranks[at])
    places: dict[Name, list[int]] = defaultdict(list)
    for at in _apart(candidates, [at for at in order if sums[at] >= _LEAST_TO_CLAIM], set()):
        places[names[candidates[at].form]].append(at)
    means = {name: chances[found].mean(axis=0) for name, found in places.items()}
    forms = {name: candidates[found[0]].form for name, found in places.items()}
    types = _types(reading, means, forms)
    kept = [at for name, found in places.items() if name in types for at in found]
    # A name that is one in this article is so wherever it stands, even where it looked doubtful.
    taken = {word for at in kept for word in range(candidates[at].first, candidates[at].last + 1)}
    again = [at for at in order if names[candidates[at].form] in types]
    kept += _apart(candidates, [at for at in again if _is_free(reading, candidates[at])], taken)
    found = []
    for first, _, form in sorted(candidates[at] for at in kept):
        word, name = reading.words[first], names[form]
        before = reading.words[first - 1].traits if first and is_joined(word) else frozenset()
        found.append(Mention(word.start, form, name, LABELS[types[name]], before))
    return found


def _apart(candidates: Sequence[Candidate], order: list[int], taken: set[int]) -> Iterator[int]:
    for at in order:
        words = range(candidates[at].first, candidates[at].last + 1)
        if taken.isdisjoint(words):
            taken.update(words)
            yield at


def _types(reading: Reading, means: dict[Name, Chances], forms: dict[Name, str]) -> dict[Name, int]:
    """Decide the longer names, and then the lone words in their light."""
    types: dict[Name, int] = {}
    gains: dict[Name, Chances] = defaultdict(lambda: np.ones(len(LABELS)))
    surnames = set()
    for name in sorted(means, key=len, reverse=True):
        odds = means[name] * gains[name] if name in gains else means[name]
        chance = odds / (1 - means[name].sum() + odds.sum())
        known = reading.gazetteer.find(forms[name])
        if known and known.kind == "country" and name not in surnames:
            types[name] = _PLACE
        elif chance.max() >= _LEAST_TO_COUNT:
            types[name] = kind = int(chance.argmax())
            if (
                len(name) > 1
                and kind != _PLACE
                and not reading.gazetteer.find(forms[name].split()[0])
            ):
                gains[name[:1]][kind] = _FIRST_WORD_GAIN
            if len(name) > 1 and kind == _PERSON:
                gains[(surname_of(name),)][kind] = _SURNAME_GAIN
                surnames.add((surname_of(name),))
    return dict.fromkeys(surnames, _PERSON) | types


def _is_free(reading: Reading, candidate: Candidate) -> bool:
    """Say whether a stretch is more than a part of another name, a date, or a first word."""
    words, first, last = reading.words, candidate.first, candidate.last
    before = words[first - 1] if first and is_joined(words[first]) else None
    after = words[last + 1] if last + 1 < len(words) and is_joined(words[last + 1]) else None
    if "calendar" in words[first].traits:
        is_titled = before and before.traits & {"honorifics", "titles", "speech"}
        return bool(is_titled or (after and "speech" in after.traits))
    if words[first].opens_sentence and words[first].traits & {"stop", "common"} and first == last:
        return False
    is_german = reading.language == "de"
    return is_german or not (after and after.is_capital and "unlisted" in after.traits)
