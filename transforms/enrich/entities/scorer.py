"""Gives each candidate its chances of being a person, an organisation or a place.

It is a logistic regression over cues. ``benchmarks/train_entity_scorer.py`` fits the weights.
"""

import functools
import itertools
import json
from collections.abc import Iterable, Mapping, Sequence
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
# so what it marks gains these log odds, and what it does not mark loses the second.
_MARKED_GAIN, _UNMARKED_LOSS = 1.5, 1.0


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
        cues = Cues(reading, marks, candidates)
        logits = np.zeros((len(candidates), len(LABELS)))
        table = self._german if reading.language == "de" else self._plain
        for at, one in enumerate(candidates):
            logits[at] = table[self._rows_of(cues.of(one)), int(one.first < one.last)].sum(axis=0)
        if trusts_model:
            logits += np.reshape(
                [_trust(one, marks[one.first]) for one in candidates], logits.shape
            )
        possible = [possible_types(reading, one) for one in candidates]
        odds = np.exp(logits) * np.reshape(possible, logits.shape)
        chances: Chances = odds / (1 + odds.sum(axis=1, keepdims=True))
        return chances

    def _rows_of(self, cues: Iterable[str]) -> list[int]:
        return sorted(map(self._rows.get, cues, itertools.repeat(0)))


def _trust(candidate: Candidate, mark: Mark | None) -> list[float]:
    marked = mark.label if mark and mark[:2] == candidate[:2] else None
    return [_MARKED_GAIN if label == marked else -_UNMARKED_LOSS for label in LABELS]


@functools.cache
def bundled_scorer() -> Scorer:
    return Scorer(json.loads(WEIGHTS.read_bytes()))
