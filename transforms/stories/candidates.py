"""Says, from the keys that two articles share, whether to compare them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from transforms.stories.compare import BRIEF_LETTERS
from transforms.stories.fingerprints import LEAST_SAMPLE, SAMPLE_ONE_IN

# An article is compared with this many others at most: those with the highest scores.
MOST_CANDIDATES = 8
# Edits break the shingles around them, quotations may differ, and a sample can be unlucky. So this
# is far below the share of its text that a copy has.
_LEAST_SCORE = 0.1
# A brief may be made of clauses that are each little longer than a shingle.
_LEAST_SCORE_OF_A_BRIEF = 0.04
# One key in common is a stock phrase, unless a text is so short that it has few more to share.
_FEW_KEYS = 6


def candidate_scores(shared: ArrayLike, size: ArrayLike, sizes: ArrayLike) -> NDArray[np.float64]:
    """Estimate how much of the shorter text the other has, and give 0 where that is too little.

    ``shared`` counts the even keys that two articles have in common, and the sizes are
    ``len(profile.text)``. Articles that share an odd key, their address, are always compared.
    """
    shorter, longer = np.minimum(size, sizes), np.maximum(np.maximum(size, sizes), LEAST_SAMPLE)
    expected = np.maximum(1, shorter * np.maximum(1 / SAMPLE_ONE_IN, LEAST_SAMPLE / longer))
    scores = np.divide(shared, expected)
    least = np.where(shorter <= BRIEF_LETTERS, _LEAST_SCORE_OF_A_BRIEF, _LEAST_SCORE)
    is_enough = (scores >= least) & (np.greater(shared, 1) | (expected < _FEW_KEYS))
    return np.where(is_enough, scores, 0.0)
