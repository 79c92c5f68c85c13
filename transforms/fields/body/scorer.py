"""The block scorer: two small networks, run one after the other."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from transforms.fields.body.features import Describer
from transforms.fields.body.table import Features

WEIGHTS_FILE = Path(__file__).parent / "data" / "block_scorer.json"
# The networks err in different places, so the first still counts.
_SECOND_ROUND_WEIGHT = 0.65
# BLAS starts threads for larger products, which costs more CPU than it saves time.
_BLOCKS_AT_ONCE = 32


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer of rectified units, and a logistic output."""

    hidden: Features
    hidden_bias: Features
    output: Features
    output_bias: Features

    def chances(self, features: Features) -> NDArray[np.float64]:
        """Return for each column of features the chance that its block is article text."""
        rows = features.T
        units = np.empty((len(rows), len(self.output)), np.float32)
        for at in range(0, len(rows), _BLOCKS_AT_ONCE):
            np.dot(rows[at : at + _BLOCKS_AT_ONCE], self.hidden, units[at : at + _BLOCKS_AT_ONCE])
        units += self.hidden_bias
        odds = np.vecdot(np.maximum(units, 0, out=units), self.output) + self.output_bias
        chances: NDArray[np.float64] = 0.5 + 0.5 * np.tanh(odds / 2, dtype=np.float64)
        return chances


Scorer = tuple[Network, Network]


@functools.cache
def trained_scorer() -> Scorer:
    """Return the networks that ``benchmarks/train_block_scorer.py`` wrote."""
    first, second = (
        Network(**{name: np.array(values, np.float32) for name, values in weights.items()})
        for weights in json.loads(WEIGHTS_FILE.read_bytes())
    )
    return first, second


def block_chances(describer: Describer, scorer: Scorer) -> list[float]:
    """Return for each block the chance that it belongs to the article's text."""
    first = describer.first_round()
    chances: list[float] = scorer[0].chances(first).tolist()
    kept, second = describer.second_round(first, chances)
    for index, chance in zip(kept, scorer[1].chances(second).tolist(), strict=True):
        chances[index] += (chance - chances[index]) * _SECOND_ROUND_WEIGHT
    return chances
