"""The hashes of a text's shingles, and the sample of them under which it is indexed."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from transforms.stories.letters import ALPHABET_WIDTH, letters_of, widths_of
from transforms.stories.quotations import block_quotations, quotations

# Raise it when a text's sample changes: an index of stored samples then no longer matches.
VERSION = 1
# Of a longer text, which is a book, only this much is compared.
MAX_CHARS = 200_000
# The sample is one shingle in this many: three or four for each sentence.
SAMPLE_ONE_IN = 32
# A brief would have too few, so a sample has at least as many as a usual article's.
LEAST_SAMPLE = 128

_BASE = 0x9E3779B97F4A7C15
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)


class Fingerprints:
    """A text, ready to be compared. The arrays have an item for each letter.

    ``hashes`` is that of the shingle which starts at the letter, and ``ends`` is where it ends.
    The last shingles are cut short by the end of the text.
    """

    def __init__(self, text: str) -> None:
        self.text = text[:MAX_CHARS]
        letters, self.offsets = letters_of(self.text)
        count = len(letters)
        self.widths = widths_of(letters)
        self.ends = np.minimum(np.arange(count) + self.widths, count)
        powers, inverses = _powers()
        sums = np.zeros(count + 1, np.uint64)
        np.cumsum(letters * powers[:count], out=sums[1:])
        mixed = (sums.take(self.ends) - sums[:-1]) * inverses[:count]
        mixed ^= mixed >> _HALF
        self._mixed = mixed * _MIXER
        self.hashes = (self._mixed >> _HALF).astype(np.uint32)
        self.whole = max(0, count - int(self.widths[-1]) + 1) if count else 0

    def __len__(self) -> int:
        return len(self.hashes)

    def sample(self) -> NDArray[np.uint32]:
        """Return an even number for each shingle with a low hash.

        Texts that share a passage share some of these.
        """
        mixed = self._mixed[: self.whole]
        low = distinct(mixed[mixed < 2**64 // SAMPLE_ONE_IN])
        if len(low) < LEAST_SAMPLE:
            low = distinct(mixed)[:LEAST_SAMPLE]
        return distinct(np.asarray(low >> np.uint64(16) << np.uint64(1)).astype(np.uint32))

    @functools.cached_property
    def by_hash(self) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
        """The whole shingles' hashes in order, and the letter at which each starts."""
        packed = self.hashes[: self.whole].astype(np.uint64) << _HALF
        packed |= np.arange(self.whole, dtype=np.uint64)
        packed.sort()
        return (packed >> _HALF).astype(np.uint32), packed.astype(np.uint32).astype(np.intp)

    @functools.cached_property
    def weight(self) -> float:
        """How many letters of an alphabet say as much as one of this text's."""
        return ALPHABET_WIDTH / float(self.widths.mean()) if len(self) else 1.0

    @functools.cached_property
    def blocks(self) -> list[tuple[int, int]]:
        """The letters that each colon announces."""
        return self._in_letters(list(block_quotations(self.text)))

    @functools.cached_property
    def quoted(self) -> NDArray[np.bool_]:
        """Whether each letter stands between quotation marks."""
        quoted = np.zeros(len(self), np.bool_)
        for start, end in self._in_letters(list(quotations(self.text))):
            quoted[start:end] = True
        return quoted

    def _in_letters(self, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return list(map(tuple, self.offsets.searchsorted(spans).tolist())) if spans else []


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """Return what ``np.unique`` does, which hashes first and so takes several times as long."""
    values = np.sort(values)
    return np.concatenate((values[:1], values[1:][values[1:] != values[:-1]]))


@functools.cache
def _powers() -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """With these, a shingle's polynomial hash is the difference of two running sums."""
    powers, inverses = (
        np.full(MAX_CHARS, base, np.uint64).cumprod(dtype=np.uint64)
        for base in (_BASE, pow(_BASE, -1, 2**64))
    )
    return powers, inverses
