"""The third step: pairs the articles that share a key, in a number that grows only as they do."""

import numpy as np
from numpy.typing import NDArray

from pipeline.analysis.stories.catalog import REPEAT, contents_of
from pipeline.analysis.stories.work import BUCKETS, Work

# Among those with a key, an article is paired with the earliest and with this many before itself.
# That links 5,000 copies as surely as all their 12 million pairs would.
_NEIGHBOURS = 3
_ONE, _HALF = np.uint64(1), np.uint64(32)


def pair_articles(work: Work, number: int, buckets: range) -> int:
    """Store the pairs for a range of keys, and return how many.

    A pair has the later article's number in its top half. Below that is the earlier's, and last a
    bit that is set if the key is an address.
    """
    contents = contents_of(work)
    parts = [_postings(work, block, buckets) for block in contents.blocks]
    postings = np.concatenate([np.empty(0, np.uint64), *parts])
    del parts
    postings.sort()
    keys, articles = postings >> _HALF, postings & np.uint64(2**32 - 1)
    places = np.arange(len(keys))
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    ranks = places - np.maximum.accumulate(np.where(is_first, places, 0))
    found = []
    for step in range(1, _NEIGHBOURS + 2):
        later = np.flatnonzero(ranks >= step)
        earlier = later - (step if step <= _NEIGHBOURS else ranks[later])
        found.append(articles[later] << _HALF | articles[earlier] << _ONE | keys[later] & _ONE)
    pairs = np.concatenate(found)
    firsts = (
        np.arange(BUCKETS, dtype=np.uint64) * np.uint64(contents.articles) // np.uint64(BUCKETS)
    )
    work.save_sorted(f"pairs-{number}", pairs, firsts << _HALF)
    return len(pairs)


def unpacked(pairs: NDArray[np.uint64]) -> tuple[NDArray[np.intp], ...]:
    """Return the later and the earlier articles' numbers, and 1 where they share an address."""
    low = pairs.astype(np.uint32).astype(np.intp)
    return (pairs >> _HALF).astype(np.intp), low >> 1, low & 1


def _postings(work: Work, block: str, buckets: range) -> NDArray[np.uint64]:
    """Return each key with an article's number in the catalog, in place of that in its block."""
    postings = work.load_sorted(f"postings-{block}", buckets)
    numbers = work.load(f"numbers-{block}")[postings.astype(np.uint32)]
    renumbered: NDArray[np.uint64] = (postings >> _HALF << _HALF | numbers)[numbers != REPEAT]
    return renumbered
