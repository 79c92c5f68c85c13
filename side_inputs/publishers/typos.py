"""Tells a misspelt name from an honest name that happens to be one letter away."""

from rapidfuzz.distance import Prefix

from side_inputs.publishers.brands import Renown
from side_inputs.publishers.spelling import is_ordinary, stem_length

# One edit to a shorter name mostly gives another real name: forbes is the shortest that is safe.
MIN_TYPO_LETTERS = 6
# Less known names need more letters before one edit is more than chance.
_MIN_LETTERS = {
    Renown.UNMISTAKABLE: MIN_TYPO_LETTERS,
    Renown.NAMESAKE: 6,
    Renown.DISTINCT: 8,
    Renown.PLAIN: 9,
}
# A stem this short, before "news" or "times", is initials or a place: cbsnews, irantimes.
_MAX_INITIALS = 4


def is_typo(name: str, original: str, renown: Renown, pointed: bool) -> bool:
    """Judge a name that is one edit from a listed one.

    ``pointed`` says that its suffix is the listed domain's own, or a throwaway one.
    """
    if len(original) < _MIN_LETTERS[renown] or is_ordinary(name):
        return False
    place = Prefix.similarity(name, original)
    stem = stem_length(original)
    in_initials = stem <= _MAX_INITIALS and place <= stem and name.endswith(original[stem:])
    if _is_fumble(name, original, place):
        if in_initials and len(name) <= len(original):
            return pointed and renown is Renown.UNMISTAKABLE and len(name) == len(original)
        return pointed or renown >= Renown.DISTINCT
    if in_initials and not (len(name) > len(original) and _is_word_stem(original[:stem])):
        return False
    if renown is Renown.UNMISTAKABLE:
        return pointed or len(original) > MIN_TYPO_LETTERS + 1
    # Another first letter makes another word, and is what a reader notices first.
    return place > 0 and (pointed or renown is Renown.DISTINCT)


def _is_word_stem(stem: str) -> bool:
    return is_ordinary(stem) and len(stem) > 2


def _is_fumble(name: str, original: str, place: int) -> bool:
    """Say whether two letters are swapped, or one is doubled or undoubled. No new word results."""
    if len(name) == len(original):
        return name[place + 1 :] != original[place + 1 :]
    longer = max(name, original, key=len)
    return place > 0 and longer[place] == longer[place - 1]
