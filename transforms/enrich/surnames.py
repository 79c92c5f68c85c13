"""Tells whom the short form of a person's name stands for, within one article."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

# The words of a name, folded and without full stops.
Name = tuple[str, ...]

_GENERATIONS = frozenset({"jr", "sr", "junior", "senior", "ii", "iii", "iv"})
# "Chris" is short for "Christopher", but "Paul" is not for "Paula".
_FEWEST_LETTERS_KEPT = _FEWEST_LETTERS_CUT = 3
# Among more namesakes than this, as in a list of graduates, a short form stands for no one.
_MOST_NAMESAKES = 20


def bearers(
    mentions: Sequence[Name], may_be: Callable[[int, Name], bool] = lambda at, name: True
) -> list[Name]:
    """Return the fullest name for each mention, which are in the order of the text.

    News keeps a shared surname for the person whom it is about, and names the others in full. So
    it goes to the one most mentioned so far. Where none leads, it stays as it is.
    ``may_be`` can rule a name out for the mention at a place.
    """
    options = _options(list(dict.fromkeys(mentions)))
    in_all = Counter(options[one][0] for one in mentions if len(options[one]) == 1)
    so_far: Counter[Name] = Counter()
    found = []
    for at, mention in enumerate(mentions):
        fitting = [name for name in options[mention] if name == mention or may_be(at, name)]
        ranked = sorted(((so_far[name], in_all[name]), name) for name in fitting)
        is_plain = len(ranked) == 1 or (len(ranked) > 1 and ranked[-1][0] != ranked[-2][0])
        found.append(ranked[-1][1] if is_plain else mention)
        so_far[found[-1]] += 1
    return found


def _options(names: list[Name]) -> dict[Name, list[Name]]:
    by_word: dict[str, list[Name]] = defaultdict(list)
    options: dict[Name, list[Name]] = {}
    for name in sorted(names, key=lambda name: (-len(name), -len("".join(name)))):
        namesakes = by_word[surname_of(name)]
        fuller = [one for one in namesakes[:_MOST_NAMESAKES] if _is_short_for(name, one)]
        # "Marrack" is Helen Marrack rather than Marrack Smith.
        fuller = [one for one in fuller if surname_of(one) == surname_of(name)] or fuller
        options[name] = fuller if fuller and len(namesakes) <= _MOST_NAMESAKES else [name]
        if not fuller:
            for word in set(name):
                by_word[word].append(name)
    return options


def surname_of(name: Name) -> str:
    return name[-2] if len(name) > 1 and name[-1] in _GENERATIONS else name[-1]


def _is_short_for(short: Name, full: Name) -> bool:
    if len(short) == 1:
        return len(full) > 1
    if (short[-1] in _GENERATIONS or full[-1] in _GENERATIONS) and short[-1] != full[-1]:
        return False
    if short == full[-len(short) :]:
        return True
    rest = iter(full[1:])
    return _is_clipped(short[0], full[0]) and all(
        any(_is_clipped(word, other) for other in rest) for word in short[1:]
    )


def _is_clipped(short: str, full: str) -> bool:
    is_nickname = (
        len(short) >= _FEWEST_LETTERS_KEPT and len(full) - len(short) >= _FEWEST_LETTERS_CUT
    )
    return short == full or (full.startswith(short) and (len(short) == 1 or is_nickname))
