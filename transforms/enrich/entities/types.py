"""Gives each name of an article one type, from all its mentions and the names that contain it."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from side_inputs.models.ner.tagger import Label
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.scorer import LABELS, Chances
from transforms.enrich.surnames import Name, surname_of

# The chance that a name needs for its best type. F1 is level from 0.25 to 0.4.
_LEAST_TO_COUNT = 0.32
# What the odds of a type are multiplied by, where a longer name of that type has the word.
_SURNAME_GAIN, _FIRST_WORD_GAIN = 10.0, 3.0


def types_of(
    reading: Reading, chances: Mapping[Name, Chances], forms: Mapping[Name, str]
) -> dict[Name, Label]:
    """Decide the longer names first. The result also has the short forms that they imply."""
    types: dict[Name, Label] = {}
    implied: dict[Name, Label] = {}
    gains: dict[Name, Chances] = defaultdict(lambda: np.ones(len(LABELS)))
    for name in sorted(chances, key=len, reverse=True):
        odds = chances[name] * gains.get(name, 1)
        chance = odds / (1 - chances[name].sum() + odds.sum())
        known = reading.known(forms[name])
        if known and known.kind == "country" and name not in implied:
            types[name] = "place"
        elif implied.get(name) == "organization":
            types[name] = "organization"
        elif chance.max() >= _LEAST_TO_COUNT:
            types[name] = LABELS[chance.argmax()]
        if len(name) == 1 or (label := types.get(name, "place")) == "place":
            continue
        kind, first = LABELS.index(label), name[:1]
        is_own = not reading.known(forms[name].split()[0])  # unlike "Kenya Airways"
        if is_own:
            gains[first][kind] = max(gains[first][kind], _FIRST_WORD_GAIN)
        if label == "person":
            gains[(surname_of(name),)][kind] = _SURNAME_GAIN
            implied[(surname_of(name),)] = label
        elif (short := without_legal_form(reading, name)) != name and is_own:
            implied[short] = label
            gains[first][kind] = _SURNAME_GAIN
    return implied | types


def without_legal_form(reading: Reading, name: Name) -> Name:
    while len(name) > 1 and reading.lists_of(name[-1]) & {"legal_forms", "links"}:
        name = name[:-1]
    return name
