"""Joins articles that match into stories, and keeps a round-up from joining two of them."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Two articles, by their numbers, and their ``Match``.
LINK = np.dtype([("articles", "<u4", 2), ("shared", "<f4", 2), ("footprints", "<u8", 2)])

# A match that has more of an article than this leaves no room in it for a second story.
_PART = 0.85
# Two footprints are apart if no more than this of the smaller is also in the larger.
_APART = 0.25
# Of an article's partial matches, this many of the largest are checked against one another.
_MOST_PARTS = 24
_LINKS_AT_ONCE = 50_000


class _Stories:
    """Disjoint sets of articles, some of which must stay apart."""

    def __init__(self, count: int) -> None:
        self.parents = np.arange(count, dtype=np.uint32)
        self._parents = self.parents.data
        self._rivals: dict[int, set[int]] = defaultdict(set)

    def root(self, article: int) -> int:
        parents = self._parents
        while parents[article] != article:
            parents[article] = parents[parents[article]]
            article = parents[article]
        return article

    def keep_apart(self, one: int, other: int) -> None:
        one, other = self.root(one), self.root(other)
        if one != other:
            self._rivals[one].add(other)
            self._rivals[other].add(one)

    def join(self, links: NDArray[Any]) -> None:
        for at in range(0, len(links), _LINKS_AT_ONCE):
            for pair in links["articles"][at : at + _LINKS_AT_ONCE].tolist():
                kept, gone = sorted(map(self.root, pair))
                if kept != gone and kept not in self._rivals.get(gone, ()):
                    self._parents[gone] = kept
                    for rival in self._rivals.pop(gone, ()):
                        self._rivals[rival].discard(gone)
                        self.keep_apart(kept, rival)


def group(links: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]) -> NDArray[np.uint32]:
    """Return, for each article, the lowest number in its story.

    An article came out between its start and its end, which are NaN if that is unknown.
    """
    round_ups = dict(_round_ups(links, starts, ends))
    stories = _Stories(len(starts))
    is_doubtful = np.isin(links["articles"], list(round_ups)).any(axis=1)
    stories.join(links[~is_doubtful])
    for one, other in itertools.chain.from_iterable(round_ups.values()):
        stories.keep_apart(one, other)
    # So a round-up goes with its own copies first, and then with the story that it has most of.
    doubtful = links[is_doubtful]
    stories.join(doubtful[np.lexsort((*doubtful["articles"].T, -doubtful["shared"].min(axis=1)))])
    roots = stories.parents
    while (roots != (higher := roots[roots])).any():
        roots = higher
    return roots


def _round_ups(
    links: NDArray[Any], starts: NDArray[Any], ends: NDArray[Any]
) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """Yield each article that has different parts from different others, and those in pairs.

    It is no round-up if it, or another with both parts, came before them: they were cut from it.
    """
    own, others = links["articles"].ravel(), links["articles"][:, ::-1].ravel()
    shares, footprints = links["shared"].ravel(), links["footprints"].ravel()
    articles, counts = np.unique(own[(shares < _PART) & (footprints != 0)], return_counts=True)
    sides = np.flatnonzero(np.isin(own, articles[counts > 1]))
    sides = sides[np.lexsort((others[sides], -shares[sides], own[sides]))]
    for some in np.split(sides, np.flatnonzero(np.diff(own[sides])) + 1) if len(sides) else ():
        article = int(own[some[0]])
        partial = some[(shares[some] < _PART) & (footprints[some] != 0)][:_MOST_PARTS]
        parts = zip(others[partial].tolist(), footprints[partial].tolist(), strict=True)
        wholes = np.append(others[some[shares[some] >= _PART]], article)
        soonest = np.fmin.reduce(ends[wholes])
        pairs = [
            (one, other)
            for (one, here), (other, there) in itertools.combinations(parts, 2)
            if _are_apart(here, there) and not (soonest <= starts[one] and soonest <= starts[other])
        ]
        if pairs:
            yield article, pairs


def _are_apart(one: int, other: int) -> bool:
    return (one & other).bit_count() <= _APART * min(one.bit_count(), other.bit_count())
