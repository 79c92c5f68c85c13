"""Finds the name that an acronym stands for, within one article."""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence

from side_inputs.languages.word_lists import words
from transforms.enrich.entities.mentions import Mention
from transforms.enrich.surnames import Name

_MOST_LETTERS = 10
_DEFINING = re.compile(r"\s?\([\"“]?|, (?:or|known as) (?:the )?")
_PARTS = re.compile(r"[ -]")


def long_forms(mentions: Sequence[Mention], text: str) -> dict[Name, Mention]:
    """Return a mention of the full name for each acronym that the text defines, or makes plain."""
    by_initials: dict[str, dict[Name, Mention]] = defaultdict(dict)
    for one in mentions:
        if len(one.name) > 1 and one.label != "person":
            for initials in _initials(one.form):
                by_initials[initials].setdefault(one.name, one)
    found = {}
    for one in mentions:
        letters = one.form.replace(".", "")
        fitting = list(itertools.islice(by_initials.get(letters, {}).values(), 2))
        if len(fitting) == 1 and (len(letters) > 2 or fitting[0].label == one.label):
            found[one.name] = fitting[0]
    for left, right in itertools.pairwise(mentions):
        if _DEFINING.fullmatch(text, left.start + len(left.form), right.start):
            short, full = sorted((left, right), key=lambda one: len(one.form))
            is_closed = text.startswith((")", '"', "”", ",", "."), right.start + len(right.form))
            if is_closed and _is_made_from(short, full):
                found[short.name] = full
    return found


def _initials(form: str) -> set[str]:
    parts = [part for part in _PARTS.split(form) if part and part != "s"]
    capitals = "".join(part[0] for part in parts if part[0].isupper())
    return {capitals, "".join(part[0] for part in parts).upper()}


def _is_made_from(short: Mention, full: Mention) -> bool:
    """Letters in order will do, as in "Sieca". So will capitals alone, from another language."""
    letters = short.form.replace(".", "")
    if not letters.isalnum() or len(letters) > _MOST_LETTERS or full.label == "person":
        return False
    rest = iter(full.form.casefold())
    in_order = all(letter in rest for letter in letters.casefold())
    if in_order and letters[0].casefold() == full.form[0].casefold():
        return len(full.name) > 1 or letters.isupper()
    is_agency = letters in words("bylines", "agencies")  # as in "Harbour Board (AP)"
    is_acronym = sum(map(str.isupper, letters)) > 1 and short.label == "organization"
    return is_acronym and not is_agency and full.label == "organization" and len(full.name) > 1
