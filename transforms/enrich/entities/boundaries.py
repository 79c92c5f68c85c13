"""Finds where a name begins after a title, an office or an owner."""

from collections.abc import Sequence

from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.words import Word

HEADS = frozenset({"organization_words", "organization_words_ending", "legal_forms", "place_words"})
_TITLES = frozenset({"titles", "titles_ending"})
# "Minister of Economic Affairs" is as long as an office usually gets.
_MOST_OFFICE_WORDS = 5


def is_title_before(words: Sequence[Word], at: int) -> bool:
    """Say whether the word before a place is a title, and not as in "Martin Luther King Jr"."""
    title, word = words[at - 1], words[at]
    is_name = "given" in title.traits or "generations" in word.traits
    return word.is_capital and not is_name and not _TITLES.isdisjoint(title.traits)


def holder_in(words: Sequence[Word], first: int, last: int) -> int | None:
    """Return where a person's name begins in a stretch that starts within that person's office.

    There is one in "Harbour Chairman Tom Oake", and none in "General Dynamics".
    """
    if first == last or not HEADS.isdisjoint(words[last].traits):
        return None
    for at in range(last, first, -1):
        word = words[at]
        if is_title_before(words, at) and HEADS.isdisjoint(word.traits):
            # Nor in "University of King Abdulaziz".
            if "given" in word.traits if at == first + 1 else words[at - 2].is_capital:
                return at
        elif at < last and _may_follow_office(words[at - 1], word) and _is_in_office(words, at):
            return at
    return None


def owned_in(reading: Reading, first: int, last: int) -> int | None:
    """Return where the second name begins in "Kenya's Central Bank". "People's Party" is one."""
    words = reading.words
    at = next((at for at in range(first + 1, last) if words[at].text == "s"), None)
    if at is None:
        return None
    known = reading.known(reading.text[words[first].start : words[at - 1].end])
    is_plain = "unlisted" in words[at - 1].traits or words[at - 1].traits & HEADS
    return at + 1 if (known and known.is_sure) or (at > first + 1 and is_plain) else None


def _may_follow_office(before: Word, word: Word) -> bool:
    if not before.is_capital or "given" in before.traits:
        return False
    return "given" in word.traits or ("portfolios" in before.traits and "unlisted" in word.traits)


def _is_in_office(words: Sequence[Word], at: int) -> bool:
    """Say whether a title and a link lead up to a place, as "Minister of" does."""
    for link in range(at - 2, max(0, at - _MOST_OFFICE_WORDS), -1):
        if words[link + 1].gap != " ":
            return False
        if "links" in words[link].traits and not _TITLES.isdisjoint(words[link - 1].traits):
            return True
    return False
