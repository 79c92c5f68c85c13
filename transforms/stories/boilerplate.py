"""Tells a site's standing text, such as an appeal or a disclaimer, from a shared report."""

from transforms.stories.letters import folded
from transforms.stories.passages import Overlap
from transforms.stories.profile import Profile

# Less than a sentence is a dateline or a credit, and no report of an article's own.
_OWN_LETTERS = 50
# A shorter passage is a stock phrase, wherever it stands.
_PASSAGE_LETTERS = 40
# Words are matched by pieces of this many letters, which spares knowing their endings or limits.
_PIECE_LETTERS = 6
# A report repeats much of its headline and its lead. Other text has a word or two of them.
_ON_THE_SUBJECT = 0.2
_LEAD_LETTERS = 300


def is_boilerplate(one: Profile, other: Profile, overlaps: tuple[Overlap, Overlap]) -> bool:
    """Say whether what two articles share stands around their reports, and is about neither.

    At two outlets only a common ending counts. A common opening there is a copy that goes on.
    """
    is_one_outlet = one.outlet is not None and one.outlet == other.outlet
    for profile, overlap in zip((one, other), overlaps, strict=True):
        report = _report(overlap, may_open=is_one_outlet)
        if report is None or _is_on_the_subject(profile, *report):
            return False
    return True


def fits_its_headline(profile: Profile) -> bool:
    """Say whether an article's text is on its headline's subject, as a notice is not."""
    text = profile.text
    return likeness(profile.headline, folded(text.text), text.weight) >= _ON_THE_SUBJECT


def likeness(subject: str, text: str, weight: float) -> float:
    """Return how much of a headline or a lead recurs in a text, from 0 to 1. Both are folded."""
    size = max(2, round(_PIECE_LETTERS / weight))
    pieces = [subject[at : at + size] for at in range(max(1, len(subject) - size + 1))]
    return sum(piece in text for piece in pieces) / len(pieces) if subject else 0.0


def _report(overlap: Overlap, may_open: bool) -> tuple[int, int] | None:
    """Return the longest stretch that is not shared, if it is all but the whole of such text."""
    count, weight = len(overlap.text), overlap.text.weight
    long = [span for span in overlap.passages if (span[1] - span[0]) * weight >= _PASSAGE_LETTERS]
    edges = [0, *(edge for span in long for edge in span), count]
    gaps = list(zip(edges[::2], edges[1::2], strict=True))
    start, end = max(gaps, key=lambda gap: gap[1] - gap[0]) if may_open else gaps[0]
    unshared = sum(last - first for first, last in gaps)
    is_report = (end - start) * weight >= _OWN_LETTERS and 2 * (end - start) > unshared
    return (start, end) if is_report else None


def _is_on_the_subject(profile: Profile, start: int, end: int) -> bool:
    letters, weight = folded(profile.text.text), profile.text.weight
    own, rest = letters[start:end], letters[:start] + letters[end:]
    if not profile.headline:
        return likeness(own[:_LEAD_LETTERS], rest, weight) >= _ON_THE_SUBJECT
    in_rest = likeness(profile.headline, rest, weight)
    return in_rest >= max(_ON_THE_SUBJECT, likeness(profile.headline, own, weight) / 2)
