"""Gives each candidate its chances of being a person, an organisation or a place.

It is a logistic regression over cues. ``benchmarks/train_entity_scorer.py`` fits the weights.
"""

import functools
import itertools
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import side_inputs
from side_inputs.models.ner.tagger import Label
from transforms.enrich.entities.candidates import Candidate, Mark
from transforms.enrich.entities.cues import Cues
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.vetoes import possible_types

WEIGHTS = Path(side_inputs.__file__).parent / "data" / "entities" / "weights.json"
LABELS: tuple[Label, ...] = ("person", "organization", "place")
Chances = NDArray[np.float64]

# The weights doubt the model as much as spaCy's small ones deserve. Any other is a user's choice,
# and its own verdict has this share in the chances.
_MODEL_SHARE = 0.25
# Log odds, for what is plain to any reader, and too rare among the labels to be learnt in full.
_TITLE_GAIN, _KNOWN_GAIN = 3.0, 2.0
_AT_ONCE = 5_000  # candidates, whose cues take about 10 MB


class Scorer:
    """A cue has three weights for a lone word, three for more words, and three added in German."""

    def __init__(self, weights: Mapping[str, Sequence[float]]) -> None:
        self._rows = {cue: row for row, cue in enumerate(weights, 1)}
        table = np.array([[0.0] * 9, *weights.values()]).reshape(-1, 3, len(LABELS))
        self._plain, self._german = table[:, :2], table[:, :2] + table[:, 2:]

    def chances(
        self,
        reading: Reading,
        marks: Sequence[Mark | None],
        candidates: Sequence[Candidate],
        trusts_model: bool,
    ) -> Chances:
        """Return a row for each candidate. What it lacks of 1 is the chance that it is no name."""
        possible = np.array([possible_types(reading, one, marks) for one in candidates], bool)
        possible = possible.reshape(-1, len(LABELS))
        places = np.flatnonzero(possible.any(axis=1)).tolist()
        chances = np.zeros(possible.shape)
        if not places:
            return chances
        weighed, cues = [candidates[at] for at in places], Cues(reading, marks, candidates)
        parts = (weighed[at : at + _AT_ONCE] for at in range(0, len(weighed), _AT_ONCE))
        odds = np.exp(np.concatenate([self._log_odds(reading, cues, part) for part in parts]))
        odds *= possible[places]
        chances[places] = odds / (1 + odds.sum(axis=1, keepdims=True))
        if trusts_model:
            verdicts = np.array([_verdict(one, marks[one.first]) for one in candidates]) & possible
            chances += _MODEL_SHARE * (verdicts - chances)
        return chances

    def _log_odds(self, reading: Reading, cues: Cues, candidates: Sequence[Candidate]) -> Chances:
        unknown = itertools.repeat(0)
        # In order, since the last digits of a sum depend on it.
        rows = [sorted(map(self._rows.get, cues.of(one), unknown)) for one in candidates]
        counts = list(map(len, rows))
        sizes = np.repeat([int(one.first < one.last) for one in candidates], counts)
        table = self._german if reading.language == "de" else self._plain
        weights = table[list(itertools.chain.from_iterable(rows)), sizes]
        sums: Chances = np.add.reduceat(weights, np.cumsum([0, *counts[:-1]]))
        sums += [_gains(reading, one, cues) for one in candidates]
        return sums


def _gains(reading: Reading, candidate: Candidate, cues: Cues) -> tuple[float, float, float]:
    if not cues.is_alone(candidate):
        return 0, 0, 0
    word, known = reading.words[candidate.first], reading.known(candidate.form)
    before = reading.words[candidate.first - 1] if candidate.first and word.gap == " " else None
    if before and "honorifics" in before.traits:
        return _TITLE_GAIN, 0, 0
    if before and before.is_capital and "titles" in before.traits:
        return _TITLE_GAIN * bool(word.traits & {"given", "unlisted"}), 0, 0
    is_common = word.is_capital and word.opens_sentence and word.folded in reading.small_words
    if known and (known.is_sure or candidate.first < candidate.last) and not is_common:
        is_organization = known.kind in ("organization", "outlet")
        return (0, _KNOWN_GAIN, 0) if is_organization else (0, 0, _KNOWN_GAIN)
    return 0, 0, 0


def _verdict(candidate: Candidate, mark: Mark | None) -> list[bool]:
    return [mark == (candidate.first, candidate.last, label) for label in LABELS]


@functools.cache
def bundled_scorer() -> Scorer:
    return Scorer(json.loads(WEIGHTS.read_bytes()))
