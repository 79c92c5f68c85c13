"""The fourth step: compares each article with its likeliest earlier ones, letter by letter."""

import functools

import numpy as np
from numpy.typing import NDArray

from pipeline.analysis.stories.catalog import catalog_of
from pipeline.analysis.stories.pairing import unpacked
from pipeline.analysis.stories.work import Work
from transforms.stories.candidates import MOST_CANDIDATES, candidate_scores
from transforms.stories.compare import compare
from transforms.stories.grouping import LINK
from transforms.stories.profile import Profile

# A profile takes 50 bytes a letter: 250 kB for most articles, and 10 MB at worst.
_PROFILES_KEPT = 32


def match_articles(work: Work, number: int, buckets: range, pair_files: int) -> None:
    """Store the links of a range of articles."""
    catalog = catalog_of(work)
    pairs = np.concatenate([work.load_sorted(f"pairs-{at}", buckets) for at in range(pair_files)])

    @functools.lru_cache(_PROFILES_KEPT)
    def profile(article: int) -> Profile:
        return Profile(catalog.article(article))

    links = [
        ((later, earlier), match.shared, match.footprints)
        for later, earlier in _candidates(pairs, catalog.places["letters"])
        if (match := compare(profile(later), profile(earlier)))
    ]
    work.save(f"links-{number}", np.array(links, LINK))


def _candidates(pairs: NDArray[np.uint64], sizes: NDArray[np.uint32]) -> list[tuple[int, int]]:
    pairs, counts = np.unique(pairs, return_counts=True)
    later, earlier, is_address = unpacked(pairs)
    scores = np.where(is_address, np.inf, candidate_scores(counts, sizes[later], sizes[earlier]))
    likely = np.flatnonzero(scores)
    likely = likely[np.lexsort((-scores[likely], later[likely]))]
    ranks = np.arange(len(likely)) - later[likely].searchsorted(later[likely])
    best = likely[ranks < MOST_CANDIDATES]
    return sorted(set(zip(later[best].tolist(), earlier[best].tolist(), strict=True)))
