"""Tells standing text, such as an appeal, a disclaimer or a template, from a shared report."""

import re

from transforms.stories.letters import folded
from transforms.stories.passages import Overlap
from transforms.stories.profile import Profile

# Less than a sentence is a dateline or a credit, and no report of an article's own.
_OWN_LETTERS = 50
# What a chain puts under the articles of all its papers is some 200 words at most.
_MOST_LETTERS_OF_A_CHAIN = 1000
# A shorter passage is a stock phrase, wherever it stands.
_PASSAGE_LETTERS = 40
# Words are matched by pieces of this many letters, which spares knowing their endings or limits.
_PIECE_LETTERS = 6
# A report repeats much of its headline and its lead. Other text has a word or two of them.
_ON_THE_SUBJECT = 0.2
_LEAD_LETTERS = 300
# An update changes a figure or two, and a dateline adds one. Fewer than these tell nothing.
_LEAST_FIGURES = 4
_BLANK_CHARS = 100
_FIGURE = re.compile(r"\d+(?:[.,:]\d+)*")


def is_boilerplate(
    profile: Profile, overlap: Overlap, is_one_outlet: bool, is_retitled: bool
) -> bool:
    """Say whether what an article shares stands around a report of its own, and is not about that.

    At two outlets only a common ending counts. A common opening there is a copy that goes on.
    """
    text = profile.text
    if not is_one_outlet and overlap.share * len(text) * text.weight > _MOST_LETTERS_OF_A_CHAIN:
        return False
    if (report := _report(overlap, may_open=is_one_outlet)) is None:
        return False
    letters, (start, end) = folded(text.text), report
    own, rest = letters[start:end], letters[:start] + letters[end:]
    in_own, in_rest = (likeness(profile.headline, some, text.weight) for some in (own, rest))
    if is_retitled or max(in_own, in_rest) >= _ON_THE_SUBJECT:
        return in_rest < max(_ON_THE_SUBJECT, in_own / 2)
    # With no headline to tell the subject, it takes a lead of some length near the top.
    is_lead = len(own) * text.weight >= _LEAD_LETTERS / 2 and start * text.weight <= _LEAD_LETTERS
    return is_lead and likeness(own, rest, text.weight) < _ON_THE_SUBJECT


def is_one_template(overlaps: tuple[Overlap, Overlap]) -> bool:
    """Say whether two texts are one form with other figures in it, as forecasts and results are."""
    here, there = map(_figures, overlaps)
    fewest = min(len(here), len(there))
    return fewest >= _LEAST_FIGURES and 2 * len(here & there) < fewest


def fits_its_headline(profile: Profile) -> bool:
    """Say whether an article's text is on its headline's subject, as a notice is not."""
    text = profile.text
    return likeness(profile.headline, folded(text.text), text.weight) >= _ON_THE_SUBJECT


def likeness(subject: str, text: str, weight: float) -> float:
    """Return how much of a headline or a lead recurs in a text, from 0 to 1. Both are folded."""
    subject, size = subject[:_LEAD_LETTERS], max(2, round(_PIECE_LETTERS / weight))
    pieces = [subject[at : at + size] for at in range(max(1, len(subject) - size + 1))]
    return sum(piece in text for piece in pieces) / len(pieces) if subject else 0.0


def _report(overlap: Overlap, may_open: bool) -> tuple[int, int] | None:
    """Return the longest stretch that is not shared, if it is most of what is not."""
    count, weight = len(overlap.text), overlap.text.weight
    long = [span for span in overlap.passages if (span[1] - span[0]) * weight >= _PASSAGE_LETTERS]
    if 2 * sum(end - start for start, end in long) < overlap.share * count:
        return None  # standing text is repeated whole, and not in scraps
    edges = [0, *(edge for span in long for edge in span), count]
    gaps = list(zip(edges[::2], edges[1::2], strict=True))
    start, end = max(gaps, key=lambda gap: gap[1] - gap[0]) if may_open else gaps[0]
    unshared = sum(last - first for first, last in gaps)
    is_report = (end - start) * weight >= _OWN_LETTERS and 2 * (end - start) > unshared
    return (start, end) if is_report else None


def _figures(overlap: Overlap) -> set[str]:
    """Return those in the shared passages and in the short gaps between them."""
    stretches: list[tuple[int, int]] = []
    for start, end in overlap.spans():
        is_near = bool(stretches) and start - stretches[-1][1] <= _BLANK_CHARS
        stretches.append((stretches.pop()[0] if is_near else start, end))
    text = overlap.text.text
    found = {figure for span in stretches for figure in _FIGURE.findall(text, *span)}
    return set(map(folded, found))
