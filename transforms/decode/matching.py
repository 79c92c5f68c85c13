"""Parts a record's fields into those that are read, under our names, and the rest."""

from typing import Any, NamedTuple

from transforms.decode import shapes
from transforms.decode.names import Mapped, is_same, meanings_of

# What R, pandas, Excel and databases write for a missing value. "Na" and "Nan" are names.
_MISSING = frozenset({"", "NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NaT", "None", "null", "NULL"})
_LONGEST_MISSING = max(map(len, _MISSING))


class Matched(NamedTuple):
    """``found`` has the user's name and the value for each of our fields that has one.

    ``named`` are our fields that the record has a name for, and ``lacking`` the pairs of
    ``--field`` that it has none for.
    """

    found: dict[str, tuple[str, Any]]
    rest: dict[str, Any]
    named: set[str]
    lacking: Mapped


def match(values: dict[str, Any], mapped: Mapped = ()) -> Matched:
    """Match a record's fields. A usual name that loses to another with a value stays unread."""
    found: dict[str, tuple[str, Any]] = {}
    rest, settled, lacking = dict(values), set(), []
    for field, column in mapped:
        if path := _path_to(column, values):
            rest = _without(rest, path)
            if not _is_missing(value := _at(values, path)):
                found[field] = ".".join(path), value
        if path or not column:
            settled.add(field)
        else:
            lacking.append((field, column))
    named = settled.difference(field for field, column in mapped if not column)
    ranked = [(one, name) for name in rest for one in meanings_of(name)]
    for meaning, name in sorted(ranked, key=lambda pair: pair[0].rank):
        field = meaning.field
        if (
            name not in rest
            or field in settled
            or (meaning.beside and meaning.beside not in values)
        ):
            continue
        if _is_missing(rest[name]):
            if meaning.shape is not shapes.named_object:
                named.add(field)
                del rest[name]
        elif field not in found and (value := meaning.shape(rest[name])) is not None:
            named.add(field)
            found[field] = name, value
            if meaning.shape is not shapes.named_object:  # only its name was read
                del rest[name]
    return Matched(found, rest, named, tuple(lacking))


def with_value(values: dict[str, Any], field: str, value: Any, mapped: Mapped) -> dict[str, Any]:
    """Return a copy of a record in which one of our fields has a value, under the user's name."""
    found = match(values, mapped).found.get(field)
    path = _path_to(found[0] if found else dict(mapped).get(field, ""), values)
    return _with(values, path or [field], value)


def _with(values: dict[str, Any], path: list[str], value: Any) -> dict[str, Any]:
    name, *inner = path
    return values | {name: _with(values[name], inner, value) if inner else value}


def _is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return len(value) <= _LONGEST_MISSING and value in _MISSING
    return value is None or value == []


def _path_to(column: str, values: Any) -> list[str]:
    """Find ``story.body`` as a name, or else as a path through objects."""
    if not (column and isinstance(values, dict)):
        return []
    for name in [column] if column in values else values:
        if is_same(name, column):
            return [name]
    outer, _, inner = column.partition(".")
    for name in _path_to(outer, values) if inner else ():
        if path := _path_to(inner, values[name]):
            return [name, *path]
    return []


def _at(values: Any, path: list[str]) -> Any:
    return _at(values[path[0]], path[1:]) if path else values


def _without(values: dict[str, Any], path: list[str]) -> dict[str, Any]:
    """An object that a field is taken from keeps its others."""
    name, *inner = path
    if inner and name in values and (others := _without(values[name], inner)):
        return values | {name: others}
    return {key: value for key, value in values.items() if key != name}
