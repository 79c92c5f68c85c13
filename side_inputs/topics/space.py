"""Places the labels in a model's space, and scores vectors against them."""

from collections.abc import Sequence

import numpy as np

from side_inputs.topics.encoder import Encoder, Vectors
from side_inputs.topics.labels import Label


class LabelSpace:
    def __init__(self, encoder: Encoder, labels: Sequence[Label]) -> None:
        self._encoder = encoder
        self.labels = encoder.encode(
            [f"{one.name} news. {one.description or ''}" for one in labels]
        )

    def place(self, texts: Sequence[str]) -> Vectors:
        return self._encoder.encode(texts)

    def scores(self, texts: Sequence[str]) -> Vectors:
        return np.clip(2 * self.place(texts) @ self.labels.T, 0, 1)
