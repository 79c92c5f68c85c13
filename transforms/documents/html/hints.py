"""What an element's tag and attributes say about its part in the page, as a set of bits."""

import functools
import importlib.resources
import re
import tomllib

from ahocorasick_rs import AhoCorasick, MatchKind

from transforms.documents.html.outline import Attributes

_DATA = importlib.resources.files("transforms.documents.html") / "data"
_MARKUP = tomllib.loads((_DATA / "markup.toml").read_text("utf-8"))
HINT_NAMES: tuple[str, ...] = tuple(_MARKUP["hints"] | _MARKUP["tags"])


def hint(*names: str) -> int:
    """Return the bits of some hints, as ``data/markup.toml`` names them."""
    return sum(1 << HINT_NAMES.index(name) for name in names)


HIDDEN = hint("hidden")
TAG_HINTS = {tag: hint(name) for name, tags in _MARKUP["tags"].items() for tag in tags}

_WORDS = {w.rstrip("*"): hint(name) for name, words in _MARKUP["hints"].items() for w in words}
_STEMS = AhoCorasick(
    [word[:-1] for words in _MARKUP["hints"].values() for word in words if word.endswith("*")],
    MatchKind.LeftmostLongest,
)
_MODIFIERS = frozenset(_MARKUP["classes"]["modifiers"])
_WHOLE_NAMES = {n: hint(kind) for kind in ("hidden", "thread") for n in _MARKUP["classes"][kind]}
# Words after which a class list is read name by name. Most lists have none, and skip that work.
_CLOSER_LOOK: int = hint(*HINT_NAMES) + 1
_TELLING_WORDS = _MODIFIERS | {max(re.split("[-_]", name), key=len) for name in _WHOLE_NAMES}
# "hidden md:block" and "d-none d-lg-flex" are shown on a desktop.
_SHOWN_WHEN_WIDE = re.compile(r"(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid|table)")
# What is meant for screen readers alone is clipped to nothing, or set far off the screen.
_HIDING_STYLE = re.compile(
    r"display\s*+:\s*+none|visibility\s*+:\s*+hidden|clip\s*+:\s*+rect\(\s*+[01](?:px)?[ ,]++[01]"
    r"|clip-path\s*+:\s*+inset\((?:50|100)%|left\s*+:\s*+-\d{4}"
)
_PATTERNS = [(re.compile(pattern), hint(name)) for name, pattern in _MARKUP["patterns"].items()]
# The patterns are tried only on a list with a word that one of them needs.
_TRY_PATTERNS: int = _CLOSER_LOOK * 2
_PATTERN_WORDS = frozenset(_MARKUP["classes"]["pattern_words"])
_PATTERN_STEMS = tuple(_MARKUP["classes"]["pattern_stems"])
_TELLING_KEYS = frozenset(
    {"class", "id", "role", "itemprop", "data-testid", "data-component", "hidden", "style"}
)
_LINE_NUMBER = hint("line_number")
_HIDDEN = hint("hidden")
_FOLD = hint("fold")
# Beyond this a class list is generated styling. The cap also bounds what the caches hold.
_MAX_NAME_CHARS = 240
_SHORTEST_COMPOUND = 7


def hints_of(attributes: Attributes) -> int:
    """Return the hints in an element's attributes."""
    hints: int = 0
    value: str | None
    for key, value in attributes.items():
        if key not in _TELLING_KEYS:
            continue
        if key == "hidden":
            hints |= _FOLD if value == "until-found" else _HIDDEN
        elif value and key == "style":
            hints |= _HIDDEN if _hides(value.lower()) else 0
            hints |= _LINE_NUMBER if "user-select" in value else 0  # so that a copy has none
        elif value:
            named: int = _hints_in_names(value[:_MAX_NAME_CHARS])
            hints |= named | (_HIDDEN if value == "tooltip" and key == "role" else 0)
    return hints


def _hides(style: str) -> bool:
    may_hide = "none" in style or "hidden" in style or "clip" in style or "-9" in style
    return (may_hide or "-10" in style) and _HIDING_STYLE.search(style) is not None


@functools.lru_cache(maxsize=32768)
def _hints_in_names(names: str) -> int:
    names = names.lower()
    hints: int = 0
    for word in names.replace("-", " ").replace("_", " ").split():
        found: int = _hints_in_word(word)
        hints |= found
    if hints < _CLOSER_LOOK:
        return hints
    patterns = _PATTERNS if hints & _TRY_PATTERNS else ()
    hints = sum([bit for pattern, bit in patterns if pattern.search(names)])
    for name in names.split():
        hints |= _WHOLE_NAMES.get(name, 0)
        words = name.replace("-", " ").replace("_", " ").split()
        for word in words:
            if word in _MODIFIERS and word != words[-1]:
                break
            hints |= _hints_in_word(word)
    if hints & _HIDDEN and _SHOWN_WHEN_WIDE.search(names):
        hints &= ~_HIDDEN
    return hints & (_CLOSER_LOOK - 1)


@functools.lru_cache(maxsize=32768)
def _hints_in_word(word: str) -> int:
    word = word.rstrip("0123456789")
    hints = _WORDS.get(word, 0)
    if not hints and len(word) >= _SHORTEST_COMPOUND and not word.startswith("commentary"):
        for stem in _STEMS.find_matches_as_strings(word):
            hints |= _WORDS[stem]
    if word in _PATTERN_WORDS or word.startswith(_PATTERN_STEMS):
        return hints | _TRY_PATTERNS
    return hints | _CLOSER_LOOK if word in _TELLING_WORDS else hints
