"""A named-entity model behind one interface, with a memory of what it has tagged."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal, NamedTuple

Label = Literal["person", "organization", "place", "other"]

# The label sets of CoNLL, OntoNotes and the national corpora that spaCy's models learnt from.
_LABELS: dict[str, Label] = {
    "PER": "person",
    "PERSON": "person",
    "PERSNAME": "person",
    "PRS": "person",
    "PS": "person",
    "ORG": "organization",
    "ORGANIZATION": "organization",
    "ORGNAME": "organization",
    "OG": "organization",
    "ORGANISATION": "organization",
    "LOC": "place",
    "LOCATION": "place",
    "GPE": "place",
    "FAC": "place",
    "PLACENAME": "place",
    "LC": "place",
}
# Some years of a large crawl's doubtful names, in about 20 MB.
_REMEMBERED = 50_000


class Entity(NamedTuple):
    """A stretch of a text, by character offsets, and what it names."""

    start: int
    end: int
    label: Label


Entities = tuple[Entity, ...]
Model = Callable[[Sequence[str]], list[Entities]]


def label_of(tag: str) -> Label:
    """Translate a model's own label."""
    return _LABELS.get(tag.upper(), "other")


class Tagger:
    """Runs a model on the texts that it has not met lately. Threads may share one.

    ``scripts`` are those that the model was trained on, as Unicode names them, and ``languages``
    likewise. None is all. A ``small`` model is one of the pinned ones, whose faults are known.
    """

    def __init__(
        self,
        model: Model,
        scripts: tuple[str, ...] | None = None,
        languages: Collection[str] | None = None,
        small: bool = False,
    ) -> None:
        self.scripts = scripts
        self.languages = languages
        self.small = small
        self._model = model
        self._known: OrderedDict[str, Entities] = OrderedDict()
        self._lock = threading.Lock()

    def reads(self, language: str | None) -> bool:
        """Say whether the model knows a language. A text too short to show one is given a try."""
        return language is None or self.languages is None or language in self.languages

    def tag_prose(self, texts: Sequence[str]) -> list[Entities]:
        """Return each text's entities. Prose is long and seldom comes again, so none is kept."""
        with self._lock:
            return self._model(texts) if texts else []

    def tag(self, texts: Iterable[str]) -> dict[str, Entities]:
        """Return each text's entities, from at most one call of the model."""
        wanted = list(dict.fromkeys(texts))
        with self._lock:
            if new := [text for text in wanted if text not in self._known]:
                self._known.update(zip(new, self._model(new), strict=True))
            for text in wanted:
                self._known.move_to_end(text)
            found = {text: self._known[text] for text in wanted}
            while len(self._known) > _REMEMBERED:
                self._known.popitem(last=False)
        return found
