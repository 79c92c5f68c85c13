"""Joins an article's mentions into entities, the most prominent first."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from transforms.article import Entity
from transforms.enrich.entities.acronyms import long_forms
from transforms.enrich.entities.mentions import Mention
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.types import without_legal_form
from transforms.enrich.surnames import Name, bearers

_TYPES = {"person": "person", "organization": "organization", "place": "location"}
# A mention in the headline counts three times. An early one counts up to twice, and half of that
# gain is gone by this character.
_HEADLINE_GAIN, _LEAD_CHARACTERS = 1, 300
_GENERIC = frozenset({"organization_words", "legal_forms"})


def entities_from(reading: Reading, mentions: Sequence[Mention]) -> tuple[Entity, ...]:
    expanded = long_forms(mentions, reading.text)
    meant = [expanded.get(one.name, one) for one in mentions]
    groups: dict[tuple[str, Name], list[Mention]] = defaultdict(list)
    for label, resolve in (
        ("person", _people),
        ("organization", _organizations),
        ("place", _known),
    ):
        places = [at for at, one in enumerate(meant) if one.label == label]
        for at, name in zip(places, resolve(reading, [meant[at] for at in places]), strict=True):
            groups[_TYPES[label], name].append(mentions[at])
    ranked = sorted(groups.items(), key=lambda group: -_prominence(group[1], reading))
    return tuple(_entity(reading, kind, found) for (kind, _), found in ranked)


def _people(reading: Reading, mentions: Sequence[Mention]) -> list[Name]:
    forms = {one.name: one.form for one in mentions}
    stated = {one.name: one.before for one in mentions if one.before & {"women", "men"}}

    def may_be(at: int, name: Name) -> bool:
        said = mentions[at].before & {"women", "men"}
        if not said or name in stated:
            return not said or bool(said & stated[name])
        given = reading.lists_of(forms[name].split()[0])
        if "womens_names" in given:
            return "women" in said
        return "men" in said or "mens_names" not in given

    return bearers([one.name for one in mentions], may_be)


def _known(reading: Reading, mentions: Sequence[Mention]) -> list[Name]:
    found = (reading.known(one.form) for one in mentions)
    return [
        reading.lexicon.name_of(known.name) if known else one.name
        for one, known in zip(mentions, found, strict=True)
    ]


def _organizations(reading: Reading, mentions: Sequence[Mention]) -> list[Name]:
    """Join "Tidewell" and "the Trust" to "Tidewell Trust Ltd", if no other name has them."""
    stated = _known(reading, mentions)
    names = [without_legal_form(reading, name) for name in stated]
    fuller: dict[Name, set[Name]] = defaultdict(set)
    for whole, name in set(zip(stated, names, strict=True)):
        if len(name) > 1 and whole != name:
            fuller[name[:1]].add(name)
        if len(name) > 1 and reading.lists_of(name[-1]) & _GENERIC:
            for short in (name[:-1], name[-1:]):
                # "House" is neither "White House" nor "House Committee".
                if "bodies" not in reading.lists_of(short[0]) or name[-1] == "party":
                    fuller[short].add(name)
    return [next(iter(fuller[name])) if len(fuller.get(name, ())) == 1 else name for name in names]


def _prominence(mentions: Sequence[Mention], reading: Reading) -> float:
    first = mentions[0].start
    lead = 1 / (1 + first / _LEAD_CHARACTERS)
    return len(mentions) + lead + _HEADLINE_GAIN * (first < reading.headline_end)


def _entity(reading: Reading, kind: str, mentions: Sequence[Mention]) -> Entity:
    counts = Counter(one.form for one in mentions)
    names = {one.form: one.name for one in mentions}
    fullest = max(names.values(), key=len)

    def rank(form: str) -> tuple[int, ...]:
        name = names[form]
        # "Ann Lee" is as full as "Ann B. Lee", if that is what she is called.
        is_full = kind == "person" and len(name) > 1 and name[0] == fullest[0]
        # Of two grammatical cases, the nominative is mostly the shorter.
        usual = -len(form) if reading.lexicon.is_inflected else counts[form]
        return len(fullest if is_full else name), not form.isupper(), usual, -len(form)

    best = max(counts, key=rank)
    known = kind != "person" and reading.known(best)
    name = known.name if known and known.is_sure else best
    if reading.lexicon.is_inflected and name.endswith("s") and name.split()[-1][:-1] in counts:
        name = name[:-1]  # of "Helen Marracks" and "Marrack"
    return Entity(name, kind, (best, *(form for form in counts if form != best)), len(mentions))
