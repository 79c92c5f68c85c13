"""Names that are known before any text is read: countries, places, agencies and outlets."""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

import pycountry
from babel import Locale, UnknownLocaleError

from side_inputs.languages.word_lists import words
from side_inputs.models.ner.lexicon import entity_lexicon, listed
from side_inputs.models.taggers.lexicon import fold
from side_inputs.publishers.listing import LISTS_KEPT, PublisherList

Kind = Literal["country", "place", "region", "organization", "outlet"]

# The CLDR's codes for the world, the EU, the euro area, the UN, and for no place at all.
_NO_LANDS = ("001", "EU", "EZ", "UN", "QO", "XA", "XB", "ZZ")
_SHORT_NAME = 3
# Each step of the search asks about the same few hundred names of an article.
_REMEMBERED = 5_000
_ASIDE = re.compile(r" [(\[].*|,.*")


class Known(NamedTuple):
    """``name`` is the usual form of a name that has several."""

    kind: Kind
    name: str

    @property
    def is_sure(self) -> bool:
        """Many an outlet and a region is called by a common word, or a person's name."""
        return self.kind not in ("outlet", "region")


class Gazetteer:
    """Finds a name in any grammatical case. Capitals count only in a short one: "US", "Us"."""

    def __init__(self, language: str, publishers: PublisherList) -> None:
        self._name_of = entity_lexicon(language).name_of
        outlets = (one.name.removeprefix("The ") for one in publishers.publishers)
        self._known = {self._key(name): Known("outlet", name) for name in outlets}
        self._known = {self._key(name): known for name, known in _regions()} | self._known
        self._known |= {self._key(name): known for name, known in _well_known(language)}
        names = (one.name.split() for one in self._known.values())
        # The first words of longer names, folded.
        self.openers = frozenset(fold(words[0]) for words in names if len(words) > 1)
        self.find = functools.lru_cache(maxsize=_REMEMBERED)(self._find)

    def _find(self, name: str) -> Known | None:
        return self._known.get(self._key(name))

    def _key(self, name: str) -> str:
        if len(short := name.replace(".", "")) <= _SHORT_NAME:
            return short
        return " ".join(self._name_of(name))


@functools.lru_cache(maxsize=LISTS_KEPT * 16)
def gazetteer_of(language: str, publishers: PublisherList) -> Gazetteer:
    return Gazetteer(language, publishers)


def _regions() -> Iterator[tuple[str, Known]]:
    names = (_ASIDE.sub("", region.name) for region in pycountry.subdivisions)
    return ((name, Known("region", name)) for name in names)


def _well_known(language: str) -> Iterator[tuple[str, Known]]:
    """Yield each form and what it names. Of two that are spelt alike, the later is to win."""
    locale = _locale(language)
    cities = (zone.get("city", "") for zone in locale.time_zones.values())
    for name in (*cities, *words("bylines", "places"), *words("regions", "regions")):
        yield name, Known("place", name)
    for name in words("bylines", "agencies"):
        yield name.removeprefix("The "), Known("organization", name.removeprefix("The "))
    lands = {name for code, name in locale.territories.items() if code not in _NO_LANDS}
    for name in sorted(lands):
        yield _ASIDE.sub("", name), Known("country", _ASIDE.sub("", name))
    kinds: Mapping[str, Kind] = {"places": "place", "organizations": "organization"}
    for key, kind in kinds.items():
        for entry in ", ".join(listed(language, key)).split(", "):
            forms = entry.split("|")
            known = Known(kind if lands.isdisjoint(forms) else "country", forms[0])
            yield from ((form, known) for form in forms)


def _locale(language: str) -> Locale:
    try:
        return Locale.parse(language)
    except (UnknownLocaleError, ValueError):
        return Locale("en")
