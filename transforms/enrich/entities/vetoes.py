"""What a candidate cannot be, whatever the model and the weights say."""

from collections.abc import Sequence

from transforms.enrich.entities.boundaries import HEADS, holder_in, is_title_before, owned_in
from transforms.enrich.entities.candidates import Candidate, Mark
from transforms.enrich.entities.reading import Reading, is_ordinary
from transforms.enrich.entities.words import Word

_COMPANY = frozenset({"organization_words", "legal_forms"})
# One of these may still turn out to be the surname of someone in the article.
_NEVER_ALONE = frozenset({"calendar", "peoples"})
_NO_NAMES = _NEVER_ALONE | {"titles", "honorifics", "generations", "legal_forms"}
_NOUN = frozenset({"unlisted", "compound", "thing_words", "thing_words_ending"})
_NOTHING, _ANYTHING = (False, False, False), (True, True, True)


def possible_types(
    reading: Reading, candidate: Candidate, marks: Sequence[Mark | None]
) -> tuple[bool, bool, bool]:
    """Say whether it can be a person, an organisation and a place."""
    first, last, form = candidate
    is_unmarked = not (marks[first] and marks[last])
    if is_unmarked and _is_everyday(reading, first, last) and not reading.known(form):
        return _NOTHING
    if last == 0 and _only_opens_headline(reading, form):
        return _NOTHING
    if first == last:
        traits = reading.words[first].traits
        if _NO_NAMES.isdisjoint(traits):
            is_plain = reading.language != "de" or reading.known(form)
            return _ANYTHING if is_plain else _as_german_noun(reading, first)
        is_name = _NEVER_ALONE.isdisjoint(traits) and ("given" in traits or reading.known(form))
        return _ANYTHING if is_name else _NOTHING
    words = reading.words[first : last + 1]
    if not reading.known(form) and (
        all(word.traits & _NO_NAMES and "given" not in word.traits for word in words)
        or _is_title_case(words)
        or owned_in(reading, first, last)
        or holder_in(reading.words, first, last)
    ):
        return _NOTHING
    return _may_be_person(words), True, True


def _is_everyday(reading: Reading, first: int, last: int) -> bool:
    """In German, where every noun has a capital, the capital alone says nothing."""
    words = reading.words
    if reading.language != "de":
        return first == last and is_ordinary(words[first])
    if first == last:
        return is_ordinary(words[first]) or words[first].traits <= _NOUN
    return is_ordinary(words[first]) or is_ordinary(words[last])


def _only_opens_headline(reading: Reading, form: str) -> bool:
    """A headline drops its article, so "Ferry returns" reads as if Ferry were someone."""
    if not 0 < reading.headline_end < len(reading.text) or not form.istitle():
        return False
    known = reading.known(form)
    # Less its last letter, which may be that of a grammatical case.
    is_in_body = reading.text.find(form[:-1], reading.headline_end) >= 0
    return not (is_in_body or (known and known.is_sure))


def _as_german_noun(reading: Reading, at: int) -> tuple[bool, bool, bool]:
    """People and towns take no article, and a listed noun is no name on its own."""
    word = reading.words[at]
    if at and "honorifics" in reading.words[at - 1].traits:
        return _ANYTHING
    if word.traits <= {"common", "stop", "thing_words"}:
        return _NOTHING
    if word.text in reading.after_articles:
        return False, True, "place_words_ending" in word.traits
    return _ANYTHING


def _is_title_case(words: Sequence[Word]) -> bool:
    """Say whether it is a heading, As Is One Like This."""
    grammar = (one for one in words[1:] if one.is_capital and "stop" in one.traits)
    return sum("links" not in word.traits for word in grammar) > 1


def _may_be_person(words: Sequence[Word]) -> bool:
    if any(not word.is_capital and "particles" not in word.traits for word in words):
        return False
    # "Roman Empire", "Acme Robotics" and "Ellery Power Plant", but not "Anita Hill".
    heads = HEADS if len(words) > 2 else _COMPANY
    is_thing = "peoples" in words[0].traits or words[-1].traits & heads
    if is_thing and "given" not in words[0].traits:
        return False
    return not any(is_title_before(words, at) for at in range(1, len(words)))
