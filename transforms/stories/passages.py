"""The passages that two texts share."""

import bisect
import functools

import numpy as np
from numpy.typing import NDArray

from transforms.stories.fingerprints import Fingerprints
from transforms.stories.quotations import Span

Mask = NDArray[np.bool_]

# A passage that starts this near a block quotation's start is that quotation. The words before it,
# such as "in a statement", are often the same too.
_LEAD_IN_LETTERS = 32
_DATELINE_LETTERS = 40
# A footprint has a bit for each of this many equal parts of a text.
_FOOTPRINT_BITS = 64


class Overlap:
    """What a text shares with another. ``shared`` says so for each of its letters."""

    def __init__(self, text: Fingerprints, other: Fingerprints) -> None:
        self.text, self.other = text, other
        (hashes, starts), (their_hashes, their_starts) = text.by_hash, other.by_hash
        places = their_hashes.searchsorted(hashes)
        if len(their_hashes):
            found = np.flatnonzero(their_hashes.take(places, mode="clip") == hashes)
        else:
            found = places[:0]
        self._starts, self._theirs = starts.take(found), their_starts.take(places.take(found))
        self.shared = self._covered(self._starts)

    @functools.cached_property
    def share(self) -> float:
        """The part of the text that is shared, from 0 to 1."""
        return int(np.count_nonzero(self.shared)) / max(1, len(self.text))

    @functools.cached_property
    def passages(self) -> list[Span]:
        """Each passage's first letter, and the one after its last."""
        return runs(self.shared)

    def quoted(self, reverse: "Overlap") -> Mask:
        """Return the letters that either text shows to be a quotation."""
        theirs = reverse._quoted_here.take(self._theirs)
        return self._quoted_here | self._covered(self._starts[theirs])

    def footprint(self) -> int:
        """Return a bit for each 64th of the text that is mostly shared."""
        count = len(self.text)
        if count < _FOOTPRINT_BITS:
            return 2**_FOOTPRINT_BITS - 1 if self.share > 0.5 else 0
        cuts = np.arange(_FOOTPRINT_BITS) * count // _FOOTPRINT_BITS
        sums = np.add.reduceat(self.shared, cuts, dtype=np.intp)
        return int.from_bytes(np.packbits(sums * 2 * _FOOTPRINT_BITS > count).tobytes())

    def spans(self) -> list[Span]:
        """Return the passages as offsets in the text, in order."""
        offsets = self.text.offsets
        return [(int(offsets[start]), int(offsets[end - 1]) + 1) for start, end in self.passages]

    @functools.cached_property
    def _quoted_here(self) -> Mask:
        """A block quotation shows no end, but the two texts part again where it ends."""
        quoted = self.text.quoted.copy()
        starts = [start for start, _ in self.passages] if self.text.blocks else []
        for opening, closing in self.text.blocks:
            near = bisect.bisect_left(starts, opening - _LEAD_IN_LETTERS)
            if near < len(starts) and starts[near] <= opening + _LEAD_IN_LETTERS:
                if self._opens_either(starts[near]):
                    continue
                closing = max(closing, self.passages[near][1])
            quoted[opening:closing] = True
        return quoted

    def _opens_either(self, start: int) -> bool:
        """Then the colon ends a dateline, or announces the other report itself."""
        return bool(min(start, self._theirs[self._starts == start].min()) <= _DATELINE_LETTERS)

    def _covered(self, starts: NDArray[np.intp]) -> Mask:
        reach = np.zeros(len(self.text), np.intp)
        reach[starts] = self.text.ends.take(starts)
        return np.maximum.accumulate(reach) > np.arange(len(reach))


def runs(mask: Mask) -> list[Span]:
    """Return where each run of true items starts and ends."""
    padded = np.concatenate(([False], mask, [False]))
    edges = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def shared_passages(text: str, other: str) -> tuple[list[Span], list[Span]]:
    """Return the passages that two texts share, as ``(start, end)`` in the one and in the other.

    Offsets count code points, as Python does. Each list is in order, and its spans do not overlap.
    """
    one, two = Fingerprints(text), Fingerprints(other)
    return Overlap(one, two).spans(), Overlap(two, one).spans()
