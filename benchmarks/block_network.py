"""Fits one of the block scorer's networks: Adam, with dropout and weight decay."""

import numpy as np
from numpy.typing import NDArray

from transforms.fields.body.scorer import Network
from transforms.fields.body.table import Features

Floats = NDArray[np.float64]

# Chosen by cross-validation by site, where they lie on a wide plateau.
_STEPS = 1500
_BATCH = 256
_RATE = 0.01
_DECAY = 0.4
_INPUT_DROPOUT = 0.15
_HIDDEN_DROPOUT = 0.2
# Drawing dropout masks costs more than a step, so steps take slices of this many.
_MASKS = 4096


def fit(pages: list[tuple[Features, Floats, Floats]], units: int, members: int = 1) -> Network:
    """Fit a network to pages' features, labels and weights. The same input gives the same one.

    Its members are fitted apart and their odds averaged, which evens out the luck of each start.
    """
    inputs = np.concatenate([features.T for features, _, _ in pages])
    wanted = np.concatenate([labels for _, labels, _ in pages]).astype(np.float32)
    weight = np.concatenate([weights for _, _, weights in pages])
    fitted = [_fit_one(inputs, wanted, weight, units, seed) for seed in range(members)]
    return Network(
        np.concatenate([one.hidden for one in fitted], axis=1),
        np.concatenate([one.hidden_bias for one in fitted]),
        np.concatenate([one.output for one in fitted]) / members,
        np.mean([one.output_bias for one in fitted], axis=0),
    )


def _fit_one(inputs: Features, wanted: Features, weight: Floats, units: int, seed: int) -> Network:
    mean = (weight / weight.sum()).astype(np.float32) @ inputs
    random = np.random.default_rng(seed)
    shapes = [(len(mean), units), (units,), (units,), (1,)]
    values = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    hidden, hidden_bias, output, output_bias = values
    moments = [(np.zeros_like(value), np.zeros_like(value)) for value in values]
    input_masks, unit_masks = (
        ((random.random((_MASKS + _BATCH, width)) > rate) / (1 - rate)).astype(np.float32)
        for width, rate in ((len(mean), _INPUT_DROPOUT), (units, _HIDDEN_DROPOUT))
    )
    batches = random.choice(len(wanted), (_STEPS, _BATCH), p=weight / weight.sum())
    for step, batch in enumerate(batches, 1):
        first, second = random.integers(_MASKS, size=2)
        seen = (inputs[batch] - mean) * input_masks[first : first + _BATCH]
        awake = unit_masks[second : second + _BATCH]
        active = np.maximum(seen @ hidden + hidden_bias, 0) * awake
        error = (0.5 + 0.5 * np.tanh((active @ output + output_bias) / 2) - wanted[batch]) / _BATCH
        blame = error[:, None] * output * (active > 0) * awake
        slopes = (seen.T @ blame, blame.sum(0), active.T @ error, error.sum())
        rate = _RATE * (1 - step / _STEPS)
        for value, (drift, spread), slope in zip(values, moments, slopes, strict=True):
            drift += 0.1 * (slope - drift)
            spread += 0.01 * (slope * slope - spread)
            value -= rate * (drift / (np.sqrt(spread / (1 - 0.99**step)) + 1e-7) + _DECAY * value)
    return Network(hidden, hidden_bias - mean @ hidden, output, output_bias)
