"""What the search for entities knows of single words. ``data/words/entities`` has the lists."""

import functools
from collections import defaultdict

from side_inputs.languages.word_lists import words, words_by_language
from side_inputs.models.taggers.lexicon import fold, lexicon_of
from side_inputs.models.taggers.stop_words import stop_words
from side_inputs.publishers.countries import nationalities

# The lists of names, and of parts of words.
_NOT_WORDS = ("organizations", "places", "prefixes", "suffixes", "elisions")
_ENDINGS = ("case_endings", "adjective_endings")
# English names stand in the news of every language.
_BORROWED = ("organization_words", "place_words", "thing_words")
# Shorter, the first part of a compound is more likely the start of a name: "Mart" is no "*art".
_FEWEST_LETTERS_BEFORE = 3
_MOST_ACRONYM_LETTERS = 4
_PLAIN = str.maketrans("‐‑", "--", ".")


def listed(language: str, key: str) -> list[str]:
    """Return the lines of a list, for a language and for any."""
    files = words_by_language("entities")
    return [*files["any"][key], *files.get(language, {}).get(key, ())]


class Lexicon:
    """Tells which lists a word is in."""

    def __init__(self, language: str) -> None:
        def entries(key: str, language: str = language) -> list[str]:
            return fold(" ".join(listed(language, key))).split()

        self.prefixes = frozenset(entries("prefixes"))
        self.suffixes = frozenset(entries("suffixes"))
        self.elisions = frozenset(entries("elisions"))
        self._case_endings, self._adjective_endings = (
            tuple(sorted(entries(key), key=len, reverse=True)) for key in _ENDINGS
        )
        self.is_inflected = bool(self._case_endings)
        keys = words_by_language("entities")["any"].keys() - {*_NOT_WORDS, *_ENDINGS}
        lists = {key: entries(key) for key in keys}
        for key in _BORROWED:
            lists[key] += entries(key, "en")
        lists["given"] = [
            *map(fold, words("bylines", "given")),
            *lists["womens_names"],
            *lists["mens_names"],
        ]
        lists["calendar"] += lexicon_of(language).calendar
        lists["stop"] = [*stop_words(language), *self.elisions]
        if language == "en":
            peoples = [*lists["peoples"], *(fold(one).split()[-1] for one in nationalities())]
            lists["peoples"] = [*peoples, *(f"{one}s" for one in peoples)]
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._endings: dict[str, set[str]] = defaultdict(set)
        for key, found in lists.items():
            for entry in found:
                # Alone, "*ing" is no word of the language, but "*amt" is.
                self._whole[entry.removeprefix("*")].add(key)
                if entry.startswith("*"):
                    self._endings[entry[1:]].add(f"{key}_ending")

    def lists_of(self, word: str) -> frozenset[str]:
        """Name the lists that have a folded word, else those that have its longest ending."""
        if found := self._whole.get(word):
            return frozenset(found)
        last = word.rpartition("-")[2]
        if last != word and (found := self._whole.get(last)):
            return frozenset(f"{key}_ending" for key in found)
        starts = range(_FEWEST_LETTERS_BEFORE, len(word))
        return frozenset(next(filter(None, (self._endings.get(word[at:]) for at in starts)), ()))

    def name_of(self, form: str) -> tuple[str, ...]:
        """Return the words of a name, as all its spellings and grammatical cases have them."""
        words = fold(form).translate(_PLAIN).split()
        if not self.is_inflected or (form.isupper() and len(form) <= _MOST_ACRONYM_LETTERS):
            return tuple(words)
        for at, word in enumerate(words[:-1]):
            if word.endswith(self._adjective_endings) and "given" not in self.lists_of(word):
                words[at] = _stem(word, self._adjective_endings)
        return tuple(_stem(word, self._case_endings) for word in words)


def _stem(word: str, endings: tuple[str, ...]) -> str:
    """Take off one ending after another: "Сергей" and "Сергея" meet only then."""
    while word.endswith(endings, _FEWEST_LETTERS_BEFORE):
        word = word.removesuffix(next(filter(word[_FEWEST_LETTERS_BEFORE:].endswith, endings)))
    return word


@functools.cache
def entity_lexicon(language: str) -> Lexicon:
    """Return a language's lexicon, which is small for one that has no file."""
    return Lexicon(language)
