"""Word lists, kept as ``data/words/TOPIC/LANGUAGE.toml`` with an array of strings per key."""

import functools
import tomllib
from collections.abc import Mapping
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "data" / "words"


@functools.cache
def words_by_language(topic: str) -> Mapping[str, Mapping[str, list[str]]]:
    """Return a topic's lists by language, then by key. ``any.toml`` belongs to no language."""
    files = sorted((_FOLDER / topic).glob("*.toml"))
    if not files:
        raise LookupError(f"no word lists for {topic!r}")
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


@functools.cache
def word_set(topic: str, key: str) -> frozenset[str]:
    """Return the same as ``words``, for looking a word up."""
    return frozenset(words(topic, key))


@functools.cache
def words(topic: str, key: str) -> tuple[str, ...]:
    """Return one list of a topic, in all its languages, each entry once."""
    lists = [lists[key] for lists in words_by_language(topic).values() if key in lists]
    if not lists:
        raise LookupError(f"no word list {key!r} for {topic!r}")
    return tuple(dict.fromkeys(word for entries in lists for word in entries))
