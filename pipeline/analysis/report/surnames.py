"""Counts an article that says only "Trump" for the Trump whom nearly all other articles mean."""

from collections.abc import Sequence

from pipeline.analysis.report.counts import Found, MonthlyCounts, key_of
from transforms.article import Entity

# Its key is a surname, and its name the person for whom an article used that surname alone.
SURNAME = "surname"
_PERSON = "person"
_SURE_SHARE = 0.9
_FEWEST_ARTICLES = 5


def named_in(entities: Sequence[Entity]) -> dict[str, list[Found]]:
    """Return what one article adds to the counts of each kind."""
    keyed = [(key_of(one.name), one) for one in entities]
    surnames = {key.rpartition(" ")[2] for key, one in keyed if one.type == _PERSON and " " in key}
    found: dict[str, list[Found]] = {}
    for key, one in keyed:
        if one.type == _PERSON and key in surnames:
            continue  # it is one of several people here, and each is counted already
        found.setdefault(one.type, []).append(Found(key, one.name, one.count))
        if one.type == _PERSON and " " in key:
            surname = key.rpartition(" ")[2]
            if any(key_of(mention) == surname for mention in one.mentions):
                found.setdefault(SURNAME, []).append(Found(surname, key, 1))
    return found


def join_surnames(counts: MonthlyCounts) -> None:
    for surname, person in counts.usual_names(SURNAME, _SURE_SHARE, _FEWEST_ARTICLES):
        counts.move(_PERSON, surname, person)
