"""Decides whether two articles share their text."""

from typing import NamedTuple

import numpy as np

from transforms.stories.boilerplate import (
    fits_its_headline,
    is_boilerplate,
    is_one_template,
    likeness,
)
from transforms.stories.dates import are_close, period_of
from transforms.stories.passages import Overlap, runs
from transforms.stories.profile import Profile

# A copy has more of the other's words than of its own, quotations aside.
COPIED = 0.5
# Cutting a report down to a brief, of 150 words at most, leaves less: clauses from all over it.
# A statement that both have is one or two long passages, so a passage counts as a clause at most.
# Match reports of different weeks have such clauses too, so this holds only between two outlets
# and within days.
CONDENSED = 0.3
BRIEF_LETTERS = 700
_CLAUSE_LETTERS = 50
_LEAST_PASSAGES = 3
# One sentence in common, of some twenty words, does not make a copy.
_LEAST_LETTERS = 100
# As good as all of a text, less a dateline or a credit.
_WHOLE = 0.9
# An outlet reuses its own background paragraphs in new reports, under new headlines.
_RETITLED = 0.8
_SAME_HEADLINE = 0.6
# A text that is shorter, and stands under several of a site's headlines, is a notice.
_NOTICE_LETTERS = 600
# A page that has changed keeps this much, unless its address now serves another article.
_SAME_PAGE = 0.1


class Match(NamedTuple):
    """Each pair has an item for each article, in the order in which they were given.

    ``shared`` is the part of its text that the other has too. ``footprints`` has a bit for each
    64th of its text that is shared. ``is_duplicate`` says that both are from one outlet.
    """

    is_duplicate: bool
    shared: tuple[float, float]
    footprints: tuple[int, int]


def compare(one: Profile, other: Profile) -> Match | None:
    """Return how two articles match, or None if neither is a copy or a duplicate of the other.

    The decision is the same in either order. It does not say which came first: see ``first``.
    """
    overlaps = Overlap(one.text, other.text), Overlap(other.text, one.text)
    is_one_page = one.address is not None and one.address == other.address
    is_one_outlet = is_one_page or (one.outlet is not None and one.outlet == other.outlet)
    if not (
        (is_one_page and _is_same_page(one, other, overlaps))
        or _share_text(one, other, overlaps, is_one_outlet)
    ):
        return None
    here, there = overlaps
    return Match(is_one_outlet, (here.share, there.share), (here.footprint(), there.footprint()))


def _is_same_page(one: Profile, other: Profile, overlaps: tuple[Overlap, Overlap]) -> bool:
    if _headlines_agree(one, other) or max(side.share for side in overlaps) >= _SAME_PAGE:
        return True
    return not (one.text.whole and other.text.whole) and not (one.headline and other.headline)


def _share_text(
    one: Profile, other: Profile, overlaps: tuple[Overlap, Overlap], is_one_outlet: bool
) -> bool:
    here, there = overlaps
    shares = here.share, there.share
    if max(shares) < CONDENSED:
        return False
    size = min(len(side.text) * side.text.weight for side in overlaps)
    agree = _headlines_agree(one, other)
    if size < _LEAST_LETTERS:
        return agree and min(shares) >= _WHOLE
    is_retitled = is_one_outlet and bool(one.headline and other.headline) and not agree
    if is_retitled and min(shares) < CONDENSED:
        return False
    if is_retitled and size < _NOTICE_LETTERS and not all(map(fits_its_headline, (one, other))):
        return False
    least = _RETITLED if is_retitled else COPIED
    may_condense = not is_one_outlet and are_close(period_of(one.article), period_of(other.article))
    if not any(_is_taken(*pair, least, may_condense) for pair in (overlaps, (there, here))):
        return False
    sides = zip((one, other), overlaps, strict=True)
    is_standing = all(is_boilerplate(*side, is_one_outlet, is_retitled) for side in sides)
    return not (is_standing or is_one_template(overlaps))


def _is_taken(overlap: Overlap, reverse: Overlap, least: float, may_condense: bool) -> bool:
    """Say whether enough of a text's own words are in the other."""
    if overlap.share < CONDENSED:
        return False
    weight, own = overlap.text.weight, ~overlap.quoted(reverse)
    taken = overlap.shared & own
    own_size, taken_size = (int(np.count_nonzero(mask)) * weight for mask in (own, taken))
    if taken_size < _LEAST_LETTERS:  # a speech or an interview may have no other words
        is_whole = min(overlap.share, reverse.share) >= _WHOLE
        return is_whole and own_size - taken_size < _CLAUSE_LETTERS / 2
    if taken_size >= least * own_size:
        return True
    if not may_condense or len(overlap.text) * weight > BRIEF_LETTERS:
        return False
    clauses = [min((end - start) * weight, _CLAUSE_LETTERS) for start, end in runs(taken)]
    return len(clauses) >= _LEAST_PASSAGES and sum(clauses) >= CONDENSED * own_size


def _headlines_agree(one: Profile, other: Profile) -> bool:
    pairs = (one.headline, other.headline), (other.headline, one.headline)
    weight = max(one.text.weight, other.text.weight)
    return max(likeness(*pair, weight) for pair in pairs) >= _SAME_HEADLINE
