"""A matrix of features, filled one value after another."""

from math import log2
from typing import Annotated, final

import numpy as np
from numpy.typing import NDArray

Features = NDArray[np.float32]


@final
class Table:
    """Takes all the features of the first block, then those of the second, and so on."""

    _matrix: Features
    _cells: Annotated["memoryview[float]", "float[::1]"]
    _filled: int

    def __init__(self, features: int, blocks: int) -> None:
        self._matrix = np.zeros((blocks, features), np.float32)
        self._cells = self._matrix.reshape(-1).data  # type: ignore[assignment]
        self._filled = 0

    def add(self, value: float) -> None:
        if value:
            self._cells[self._filled] = value
        self._filled += 1

    def skip(self, count: int) -> None:
        """Leave some features at 0."""
        self._filled += count

    def add_bits(self, bits: int, count: int) -> None:
        """Add a feature for each bit, from the lowest up."""
        while bits:
            lowest = bits & -bits
            place: int = int(log2(lowest))
            self._cells[self._filled + place] = 1.0
            bits ^= lowest
        self._filled += count

    def features(self) -> Features:
        """Return a row for each feature, and a column for each block."""
        if self._filled != self._matrix.size:
            raise ValueError(f"{self._filled} values do not fill a table of {self._matrix.shape}")
        return self._matrix.T
