"""Gives each word of a byline its part, from the lists that hold it and from its neighbours.

Many words are in two minds: "von" introduces a name or stands inside one, "May" is a month or a
surname, and "Post" a newspaper or a person.
"""

import re

from transforms.authors.tokens import Token, tokenize

# A word in several lists takes the first of these kinds that its neighbours allow.
_KINDS = {
    "agencies": "agency",
    "speech": "speech",
    "by": "by",
    "sources": "source",
    "roles": "role",
    "credits": "credit",
    "placeholders": "placeholder",
    "desks": "desk",
    "outlets": "outlet",
    "institutions": "institution",
    "topics": "topic",
    "titles": "title",
    "time": "time",
    "prepositions": "preposition",
    "links": "preposition",
    "noise": "noise",
}
_NOT_NAMES = frozenset(_KINDS) | {"and"}
_OF_TITLES = frozenset({"desks", "outlets", "institutions", "roles", "topics", "prepositions"})
_EDGE = Token("", "mark")
_ZONE = re.compile("[A-Z]{1,3}T")
_DAY = re.compile(r"\d{1,2}(?:\.|st|nd|rd|th|er|º)?")
# Agencies' acronyms (AP, ANI, Efe) and degrees (MA, Ba) of up to this length are names too.
_SHORT = 4


def is_capitalised(token: Token) -> bool:
    """Say whether a word is written as names are, which in a script without case is always."""
    text = token.text
    return text[:1].isalpha() and (not text[0].islower() or _has_prefix(text))


def _has_prefix(text: str) -> bool:
    """Recognise d'Arc, al-Masri and deGrasse."""
    return re.match(r"[a-z]{1,4}['’-]?[A-ZÀ-Þ][a-zà-ÿ]", text) is not None


def _could_be_name(token: Token) -> bool:
    if token.kind in ("name", "initial"):
        return True
    if token.kind != "word" or not is_capitalised(token):
        return False
    return token.is_given or "also_names" in token.lists or token.lists.isdisjoint(_NOT_NAMES)


class _Place:
    """A token among its neighbours. Those before it have their kinds already."""

    def __init__(self, padded: list[Token], at: int) -> None:
        self.earlier, self.before, self.token, self.after, self.later = padded[at - 2 : at + 3]

    @property
    def follows_name(self) -> bool:
        return self.before.kind in ("name", "initial", "particle")

    @property
    def follows_given_name(self) -> bool:
        return self.follows_name and (self.before.is_given or self.before.kind != "name")

    @property
    def precedes_full_name(self) -> bool:
        goes_on = _could_be_name(self.later) or "particles" in self.later.lists
        return _could_be_name(self.after) and goes_on


def tokens_of(byline: str, language: str | None) -> list[Token]:
    """Return a byline's tokens, each with its part in the byline as its kind."""
    tokens = _surname_last(tokenize(byline, language))
    padded = [_EDGE, _EDGE, *tokens, _EDGE, _EDGE]
    for at, token in enumerate(tokens, 2):
        if token.kind == "word":
            token.kind = _kind(_Place(padded, at))
        elif token.kind == "mark" and token.lists:
            token.kind = "and" if "and" in token.lists else "credit"
        elif token.kind == "site" and "noise" in token.lists:
            token.kind = "address"
    _capitalise_names(tokens)
    return tokens


def _surname_last(tokens: list[Token]) -> list[Token]:
    """Turn a catalogue's "Weber, Anna" or "Weber, A." round."""
    if len(tokens) not in (3, 4) or tokens[1].text != ",":
        return tokens
    surname, _, *given = tokens
    is_given = all(one.is_given or _is_letter(one) or one.kind == "initial" for one in given)
    is_surname = surname.kind == "word" and surname.lists <= {"also_names", "places", "given"}
    return [*given, surname] if is_given and is_surname and surname.text[0].isupper() else tokens


def _is_letter(token: Token) -> bool:
    return len(token.text) == 1 and token.text.isupper()


def _kind(place: _Place) -> str:
    token = place.token
    if _is_letter(token):
        if _is_initial(place):
            return "initial"
        if token.lists.isdisjoint({"and", "by", "articles"}):
            return "prose"
    if place.before.kind in ("number", "time") and _ZONE.fullmatch(token.text):
        return "time"
    if not token.lists:
        return "name" if is_capitalised(token) else "prose"
    for rule in (_date, _label, _name_part, _joint):
        if kind := rule(place):
            return kind
    for name, kind in _KINDS.items():
        if name in token.lists and (kind != "agency" or _is_agency(place)):
            return kind
    return "name" if is_capitalised(token) else "prose"


def _is_initial(place: _Place) -> bool:
    if "and" in place.token.lists and place.follows_name and place.precedes_full_name:
        return place.earlier.kind != "name"
    if "articles" in place.token.lists and not place.follows_name:
        return False
    return _could_be_name(place.after) or (place.follows_name and place.after.kind == "mark")


def _date(place: _Place) -> str | None:
    token = place.token
    if "time" in token.lists and place.before.kind in ("number", "time"):
        return "time"
    if "calendar" not in token.lists:
        return None
    is_name_too = token.is_given or "also_names" in token.lists
    if place.follows_given_name and is_name_too and place.earlier.kind != "name":
        return None
    coming = place.later if place.after.text == "," else place.after
    is_in_date = _DAY.fullmatch(place.before.text) and not (is_name_too and coming.kind == "word")
    if place.earlier.kind == "number" and "links" in place.before.lists:  # 15 de abril
        return "time"
    if is_in_date or coming.kind == "number" or ("calendar" in coming.lists and not is_name_too):
        return "time"
    is_word = is_name_too or len(token.text) <= _SHORT or place.follows_given_name
    return None if is_word or _could_be_name(place.after) else "time"


def _label(place: _Place) -> str | None:
    """Read "Foto:", "Edited by" and "Redacción:", which say what the names after them did."""
    lists = place.token.lists
    if place.after.text not in (":", "：", "=") and "by" not in place.after.lists:
        return None
    if "credits" in lists and "by" not in lists:
        return "credit"
    return "by" if place.after.kind == "mark" and lists & {"desks", "roles"} else None


def _name_part(place: _Place) -> str | None:
    token, lists = place.token, place.token.lists
    if "suffixes" in lists and (place.follows_name or place.before.text == ","):
        return "suffix"
    if "degrees" in lists and _is_degree(place):
        return "title"
    if "particles" in lists and _is_particle(place):
        return "particle"
    return "name" if is_capitalised(token) and " " not in token.text and _is_name(place) else None


def _is_name(place: _Place) -> bool:
    """Say whether a listed word is here a part of someone's name."""
    token, lists = place.token, place.token.lists
    if token.is_given and (place.follows_name or _could_be_name(place.after)):
        return token.text[-1] != "."
    if "particles" in lists and "by" not in lists and place.follows_name:
        return _could_be_name(place.after) or place.after.kind == "mark"
    if "also_names" not in lists or "by" in lists:
        return False
    is_short = len(token.text) < _SHORT and token.text.istitle() and token.text[-1] != "."
    is_second = place.follows_name and place.earlier.kind != "name"
    if is_second and (place.follows_given_name or lists.isdisjoint(_OF_TITLES)):
        return True
    is_plain = is_short and not lists & {"titles", "prepositions", "by", "articles"}
    return is_plain and (place.follows_name or _could_be_name(place.after))


def _is_degree(place: _Place) -> bool:
    text = place.token.text
    is_surname = text.istitle() and "." not in text[:-1]
    ends_name = place.earlier.kind in ("name", "initial", "title") and not place.before.is_given
    return not is_surname and (place.before.text == "," or ends_name)


def _is_particle(place: _Place) -> bool:
    token, after = place.token, place.after
    goes_on = _could_be_name(after) or "particles" in after.lists
    if not (place.follows_name and goes_on) or (token.text.istitle() and "by" not in token.lists):
        return False
    if token.lists & {"and", "foreign_and"}:  # Ortega y Gasset, but Ana Ruiz y Luis Gil
        has_surname = place.earlier.kind in ("name", "initial", "particle")
        return has_surname and not after.is_given and not place.precedes_full_name
    # "Kolumne von Anna Weber"
    introduces = "by" in token.lists and after.is_given and place.precedes_full_name
    return place.before.is_given or not introduces


def _joint(place: _Place) -> str | None:
    token, lists = place.token, place.token.lists
    is_lower = token.text.islower()
    if "by" in lists and "and" in lists:
        return "and" if place.follows_name else "by"
    if "by" in lists and "particles" in lists and not (is_lower or place.precedes_full_name):
        return "by" if place.after.is_given or place.after.lists & _NOT_NAMES else _surname(place)
    if "and" in lists or ("foreign_and" in lists and is_lower and place.follows_name):
        return "and"
    if "foreign_by" in lists and not place.follows_name and place.precedes_full_name:
        return "by" if is_lower or (place.after.is_given and "also_names" not in lists) else None
    if "articles" in lists and place.after.kind == "word" and place.after.text.islower():
        return "prose"
    if "articles" in lists and not place.follows_name and is_capitalised(place.after):
        return None if is_lower else "article"
    return None


def _surname(place: _Place) -> str:
    """Tell "De Santis" from "Von: Anna Weber"."""
    return "name" if _could_be_name(place.after) and len(place.token.text) == 2 else "by"


def _is_agency(place: _Place) -> bool:
    text = place.token.text
    if len(text) > _SHORT or not text.isascii():
        return True
    if text.istitle():
        return not place.follows_name and not _could_be_name(place.after)
    is_surname = place.follows_given_name and place.before.text.isupper()
    is_initials = len(text) == 2 and place.after.kind == "word" and _could_be_name(place.after)
    return not is_surname and not is_initials


def _capitalise_names(tokens: list[Token]) -> None:
    """Take "anna weber" and "Anna weber" for names, where a first name or an initial vouches."""
    for at, token in enumerate(tokens):
        before = tokens[at - 1] if at else _EDGE
        opens = token.kind == "initial" or (
            token.kind in ("name", "prose") and any(one.is_given for one in tokens[at : at + 2])
        )
        if not opens or before.kind not in ("mark", "by", "and"):
            continue
        end = at + 1
        while end < len(tokens) and end - at <= _SHORT and _is_unlisted(tokens[end]):
            end += 1
        closes = end == len(tokens) or tokens[end].kind not in ("name", "preposition")
        words = sum(one.kind == "initial" or "particles" not in one.lists for one in tokens[at:end])
        if closes and 1 < words <= (2 if token.kind == "name" else 3):
            for one in tokens[at:end]:
                if one.text.islower() and one.kind != "initial":
                    one.kind = "particle" if "particles" in one.lists else "name"


def _is_unlisted(token: Token) -> bool:
    return token.kind in ("prose", "initial") or (
        "particles" in token.lists and token.kind != "and"
    )
