"""Scores a sample with py3langid's model, in a loop that can be compiled."""

import unicodedata
from math import sqrt
from typing import Annotated

import numpy as np

from side_inputs.languages.detectors import fast_model


def likely_labels(sample: str, least: float) -> list[tuple[str, float]]:
    """Return what the model's ``rank`` does, down to a probability."""
    model = fast_model()
    plain = unicodedata.normalize("NFC", sample.lower() if sample.isupper() else sample)
    data = plain.encode(errors="surrogatepass")
    counts = _ngrams_in(data, model.tk_nextmove, model.tk_row, model.tk_output)
    if counts:
        weights = model.nb_ptc.take(np.fromiter(counts, np.intp, len(counts)), axis=0)
        scores = np.log1p(np.fromiter(counts.values(), np.float32, len(counts))) @ weights
        scores += model.nb_pc
        scores *= 1 / sqrt(len(data))
    else:
        scores = np.zeros_like(model.nb_pc)
    odds = np.exp(scores - scores[scores.argmax()])
    odds /= np.add.reduce(odds)
    # A language that is written in two scripts has two columns.
    found: dict[str, float] = {}
    labels: list[str] = model.nb_classes
    chances: list[float] = odds.tolist()
    for index in range(len(labels)):
        if chances[index] >= least / 1000:
            found[labels[index]] = found.get(labels[index], 0.0) + chances[index]
    likely = [one for one in found.items() if one[1] >= least]
    return sorted(likely, key=_minus_chance)


def _minus_chance(label: tuple[str, float]) -> float:
    return -label[1]


def _ngrams_in(
    data: Annotated[bytes, "const unsigned char[::1]"],
    moves: Annotated[memoryview, "const unsigned int[::1]"],
    rows: Annotated[memoryview, "const unsigned short[::1]"],
    ngrams: Annotated[memoryview, "const int[::1]"],
) -> dict[int, int]:
    """Count the byte n-grams that the model knows, by walking its automaton."""
    states = []
    state: int = 0
    for at in range(len(data)):
        state = moves[rows[state] * 256 + data[at]]
        states.append(state)
    counts: dict[int, int] = {}
    for state in states:
        if ngrams[state] >= 0:
            counts[ngrams[state]] = counts.get(ngrams[state], 0) + 1
    return counts
