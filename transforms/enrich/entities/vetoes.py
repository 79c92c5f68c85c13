"""What a candidate cannot be, whatever the model and the weights say."""

import itertools
from collections.abc import Sequence

from transforms.enrich.entities.candidates import Candidate
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.words import Word

TITLES = frozenset({"titles", "titles_ending"})
_HEADS = frozenset(
    {"organization_words", "organization_words_ending", "legal_forms", "place_words"}
)
# One of these may still turn out to be the surname of someone in the article.
_NEVER_ALONE = frozenset({"calendar", "peoples"})
_NO_NAMES = _NEVER_ALONE | {"titles", "honorifics", "generations", "legal_forms"}
_NOTHING = (False, False, False)


def possible_types(reading: Reading, candidate: Candidate) -> tuple[bool, bool, bool]:
    """Say whether it can be a person, an organisation and a place."""
    words = reading.words[candidate.first : candidate.last + 1]
    if len(words) == 1 and words[0].traits & _NEVER_ALONE:
        return _NOTHING
    if reading.gazetteer.find(candidate.form):
        return _may_be_person(words), True, True
    if all(word.traits & _NO_NAMES and "given" not in word.traits for word in words):
        return _NOTHING
    if _has_owner(words, reading) or _leads_to_person(words):
        return _NOTHING
    return _may_be_person(words), True, True


def _may_be_person(words: Sequence[Word]) -> bool:
    if any(not word.is_capital and "particles" not in word.traits for word in words):
        return False
    is_described = len(words) > 1 and "peoples" in words[0].traits  # "Roman Empire"
    has_head = len(words) > 2 and words[-1].traits & _HEADS  # "Ellery Power Plant"
    if (is_described or has_head) and "given" not in words[0].traits:
        return False
    return not any(_is_title_of(word, after) for word, after in itertools.pairwise(words))


def _is_title_of(word: Word, after: Word) -> bool:
    is_name = "given" in word.traits or "generations" in after.traits  # Martin Luther King Jr
    return bool(word.traits & TITLES) and after.is_capital and not is_name


def _leads_to_person(words: Sequence[Word]) -> bool:
    """Tell "Harbour Chairman Tom Oake" and "Mayor Tom Oake" from "General Dynamics"."""
    if words[-1].traits & _HEADS:
        return False
    return any(
        _is_title_of(word, after) and not after.traits & _HEADS and (at or "given" in after.traits)
        for at, (word, after) in enumerate(itertools.pairwise(words))
        if not at or words[at - 1].is_capital  # not "University of King Abdulaziz"
    )


def _has_owner(words: Sequence[Word], reading: Reading) -> bool:
    """Tell "Kenya's Central Bank", which is two names, from "People's Party"."""
    for at, word in enumerate(words[1:], 1):
        if word.text == "s":
            owner = reading.text[words[0].start : words[at - 1].end]
            is_plain = "unlisted" in words[at - 1].traits or words[at - 1].traits & _HEADS
            return bool(reading.gazetteer.find(owner) or (at > 1 and is_plain))
    return False
