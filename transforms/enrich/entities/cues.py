"""Describes a candidate by general cues: its words, its neighbours, and the rest of the article.

No cue holds a word of the text, so what is learnt from them is tied to no name.
"""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from transforms.enrich.entities.candidates import Candidate, Mark, is_joined
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.words import Word

_PUNCTUATION = {"\n": "line", "(": "bracket", ")": "bracket_end", ",": "comma", "/": "slash"}
_PUNCTUATION |= dict.fromkeys('"“”„«»‘', "quote") | dict.fromkeys("-–—", "dash")
_PUNCTUATION |= dict.fromkeys("'’", "apostrophe") | dict.fromkeys(".!?", "stop") | {":": "colon"}
# "in the", "de la": what stands before these says more than they do.
_TRANSPARENT = frozenset({"articles", "links"})


class Cues:
    """What one article shows about its candidates."""

    def __init__(
        self, reading: Reading, marks: Sequence[Mark | None], candidates: Sequence[Candidate]
    ) -> None:
        self._words = reading.words
        self._reading, self._marks = reading, marks
        self._small = reading.small_words
        self._inside = reading.capital_words
        self._known = {one.form: reading.known(one.form) for one in candidates}
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)
        self._alone: Counter[str] = Counter()
        self._roles: dict[str, set[str]] = defaultdict(set)
        self._in_known: dict[int, Candidate] = {}
        for one in candidates:
            self._note(one)

    def _note(self, one: Candidate) -> None:
        words, mark = self._words, self._marks[one.first]
        first, last = words[one.first], words[one.last]
        is_marked = mark is not None and mark[:2] == one[:2]
        is_alone = self.is_alone(one)
        self._alone[one.form] += is_alone
        if mark and is_marked:
            self._votes[one.form][mark.label] += 1
        if is_alone or is_marked:
            for side, word in self._neighbours(one):
                telling = word.traits & {"honorifics", "titles", "speech", "locatives", "articles"}
                self._roles[one.form].update(f"{side}:{trait}" for trait in telling)
        if one.first == one.last:
            return
        if self._known[one.form]:
            self._in_known.update(dict.fromkeys(range(one.first, one.last + 1), one))
        if mark and is_marked:
            self._roles[first.text].add(f"begins:{mark.label}")
            self._roles[last.text].add(f"ends:{mark.label}")
        if "given" in first.traits and one.last - one.first <= 2:
            self._roles[last.text].add("follows_given")
        if is_alone and last.traits & {"organization_words", "legal_forms"}:
            self._roles[first.text].add("begins_company")

    def of(self, one: Candidate) -> list[str]:
        return [*self._model(one), *self._form(one), *self._context(one), *self._elsewhere(one)]

    def _model(self, one: Candidate) -> Iterator[str]:
        first, last = self._marks[one.first], self._marks[one.last]
        if first and first is last:
            fit = ("inside", "end", "start", "exact")[
                2 * (first.first == one.first) + (first.last == one.last)
            ]
            yield f"model {fit}"
            yield f"model {fit}:{first.label}"
        elif first or last:
            yield f"model first:{first and first.label}"
            yield f"model last:{last and last.label}"
            if (first and first.first < one.first) or (last and last.last > one.last):
                yield "model crossed"
        else:
            yield "model none"

    def _form(self, one: Candidate) -> Iterator[str]:
        words = self._words[one.first : one.last + 1]
        yield f"words:{min(len(words), 5)}"
        yield "any"
        if known := self._known[one.form]:
            yield f"known:{known.kind}"
        around = self._in_known.get(one.first) or self._in_known.get(one.last)
        if around and (around.first < one.first or around.last > one.last):
            yield "cuts a known name"
        if len(words) == 1:
            yield from self._word("only", words[0])
            return
        yield from self._word("first", words[0])
        yield from self._word("last", words[-1])
        for at, word in enumerate(words[1:-1]):
            yield from _named("inner" if word.is_capital else "link", word.traits)
            if not word.is_capital and words[at].is_capital:
                yield from self._word("head", words[at])

    def _word(self, place: str, word: Word) -> Iterator[str]:
        yield from _named(place, word.traits)
        if word.folded in self._small:
            yield f"{place} is also small"
        if word.opens_sentence and word.text not in self._inside:
            yield f"{place} only opens sentences"
        if place != "only":
            if self._alone[word.text]:
                yield f"{place} stands alone"
            if known := self._known.get(word.text):
                yield f"{place} known:{known.kind}"

    def _context(self, one: Candidate) -> Iterator[str]:
        words = self._words
        if words[one.first].opens_sentence:
            yield "opens sentence"
        if self.is_alone(one):
            yield "alone"
        for side, at, step in (("before", one.first - 1, -1), ("after", one.last + 1, 1)):
            if not 0 <= at < len(words):
                yield f"{side}:line"
                continue
            word, gap = words[at], words[max(at, at - step)].gap.strip(" ")
            if gap:
                yield f"{side}:{_PUNCTUATION.get(gap[-1 if step < 0 else 0], 'sign')}"
            if gap in ("", ",", "(", "'", "’"):
                place = f"{side} gap" if gap else f"{side} capital" if word.is_capital else side
                yield from _named(place, word.traits)
                if mark := self._marks[at]:
                    yield f"{place} model:{mark.label}"
                if word.is_capital and not gap and (known := self._known.get(word.text)):
                    yield f"{place} known:{known.kind}"
                if word.is_capital and not gap and word.folded in self._small:
                    yield f"{place} is also small"
            if not gap and not word.is_capital and 0 <= at + step < len(words):
                yield from self._beyond(side, word, at + step)

    def _beyond(self, side: str, word: Word, at: int) -> Iterator[str]:
        if "conjunctions" in word.traits:
            if mark := self._marks[at]:
                yield f"listed with:{mark.label}"
        elif word.traits & _TRANSPARENT:
            beyond = self._words[at]
            yield from _named(
                f"far {side} capital" if beyond.is_capital else f"far {side}", beyond.traits
            )

    def _elsewhere(self, one: Candidate) -> Iterator[str]:
        votes, times = self._votes.get(one.form), self._alone[one.form]
        # That a word keeps its capital makes it a name, except in German.
        is_german = self._reading.language == "de"
        if votes and not (is_german and 2 * votes.total() < times):
            yield f"most votes:{votes.most_common(1)[0][0]}"
        if votes and not is_german:
            yield from (f"votes:{label}" for label, count in votes.items() if count > 1)
        yield f"times alone:{min(times, 1 if is_german else 3)}"
        yield from (f"somewhere {role}" for role in self._roles.get(one.form, ()))

    def _neighbours(self, one: Candidate) -> Iterator[tuple[str, Word]]:
        words = self._words
        if one.first and is_joined(words[one.first]):
            yield "before", words[one.first - 1]
        if one.last + 1 < len(words) and is_joined(words[one.last + 1]):
            yield "after", words[one.last + 1]

    def is_alone(self, one: Candidate) -> bool:
        """Say whether no word that could belong to the name touches it."""
        return not any(
            word.is_capital and word.traits.isdisjoint(("honorifics", "titles", "stop"))
            for _, word in self._neighbours(one)
        )


@functools.lru_cache(maxsize=20_000)
def _named(place: str, traits: frozenset[str]) -> tuple[str, ...]:
    return tuple(f"{place}:{trait}" for trait in sorted(traits))
