"""Chooses among the candidates, so that a name has one type throughout an article."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from side_inputs.models.ner.tagger import Label
from transforms.enrich.entities.candidates import Candidate, is_joined
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.scorer import Chances
from transforms.enrich.entities.types import types_of
from transforms.enrich.surnames import Name

# A candidate needs this chance to claim its words.
_LEAST_TO_CLAIM = 0.12
# Of two overlapping candidates that are about as likely, the longer is more often the name.
_WORD_GAIN = 0.05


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
    names = {one.form: reading.lexicon.name_of(one.form) for one in candidates}
    sums = chances.sum(axis=1)
    ranks = (sums + [_WORD_GAIN * (one.last - one.first) for one in candidates]).tolist()
    order = sorted(range(len(candidates)), key=lambda at: -ranks[at])
    places: dict[Name, list[int]] = defaultdict(list)
    claimed: set[int] = set()
    for at in _apart(candidates, [at for at in order if sums[at] >= _LEAST_TO_CLAIM], claimed):
        places[names[candidates[at].form]].append(at)
    # Where a German noun was no name, that counts against it.
    doubts: Counter[Name] = Counter()
    if reading.language == "de":
        nouns = (one for one in candidates if one.first not in claimed and one.form.istitle())
        doubts.update(names[one.form] for one in nouns)
    means = {
        name: chances[found].sum(axis=0) / (len(found) + doubts[name])
        for name, found in places.items()
    }
    forms = {name: candidates[found[0]].form for name, found in places.items()}
    types = types_of(reading, means, forms)
    kept = [at for name, found in places.items() if name in types for at in found]
    # A name that is one in this article is so wherever it stands, even where it looked doubtful.
    taken = {word for at in kept for word in range(candidates[at].first, candidates[at].last + 1)}
    again = [at for at in order if names[candidates[at].form] in types]
    kept += _apart(candidates, [at for at in again if _is_free(reading, candidates[at])], taken)
    found = []
    for one in sorted(candidates[at] for at in kept):
        label = types[names[one.form]]
        first, _, form = _grown(reading, one, taken) if label == "person" else one
        word, name = reading.words[first], reading.lexicon.name_of(form)
        before = reading.words[first - 1].traits if first and is_joined(word) else frozenset()
        found.append(Mention(word.start, form, name, label, before))
    return found


def _apart(candidates: Sequence[Candidate], order: list[int], taken: set[int]) -> Iterator[int]:
    for at in order:
        words = range(candidates[at].first, candidates[at].last + 1)
        if taken.isdisjoint(words):
            taken.update(words)
            yield at


def _grown(reading: Reading, candidate: Candidate, taken: set[int]) -> Candidate:
    """Give a lone surname the unknown word before it: a given name that no list has."""
    at = candidate.first - 1
    if candidate.first < candidate.last or at < 0 or at in taken or reading.language == "de":
        return candidate
    word, surname = reading.words[at], reading.words[at + 1]
    is_unknown = word.traits == {"unlisted"} and word.folded not in reading.small_words
    if not is_unknown or word.opens_sentence or surname.gap != " ":
        return candidate
    return Candidate(at, candidate.last, reading.text[word.start : surname.end])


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
