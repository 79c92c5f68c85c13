"""What a candidate cannot be, whatever the model and the weights say."""

from collections.abc import Sequence

from transforms.enrich.entities.boundaries import HEADS, holder_in, is_title_before, owned_in
from transforms.enrich.entities.candidates import Candidate
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.words import Word

_COMPANY = frozenset({"organization_words", "legal_forms"})
# One of these may still turn out to be the surname of someone in the article.
_NEVER_ALONE = frozenset({"calendar", "peoples"})
_NO_NAMES = _NEVER_ALONE | {"titles", "honorifics", "generations", "legal_forms"}
_NOTHING, _ANYTHING = (False, False, False), (True, True, True)


def possible_types(reading: Reading, candidate: Candidate) -> tuple[bool, bool, bool]:
    """Say whether it can be a person, an organisation and a place."""
    first, last, form = candidate
    if first == last:
        traits = reading.words[first].traits
        if _NO_NAMES.isdisjoint(traits):
            return _ANYTHING
        is_name = _NEVER_ALONE.isdisjoint(traits) and ("given" in traits or reading.known(form))
        return _ANYTHING if is_name else _NOTHING
    words = reading.words[first : last + 1]
    if not reading.known(form) and (
        all(word.traits & _NO_NAMES and "given" not in word.traits for word in words)
        or owned_in(reading, first, last)
        or holder_in(reading.words, first, last)
    ):
        return _NOTHING
    return _may_be_person(words), True, True


def _may_be_person(words: Sequence[Word]) -> bool:
    if any(not word.is_capital and "particles" not in word.traits for word in words):
        return False
    # "Roman Empire", "Acme Robotics" and "Ellery Power Plant", but not "Anita Hill".
    heads = HEADS if len(words) > 2 else _COMPANY
    is_thing = "peoples" in words[0].traits or words[-1].traits & heads
    if is_thing and "given" not in words[0].traits:
        return False
    return not any(is_title_before(words, at) for at in range(1, len(words)))
