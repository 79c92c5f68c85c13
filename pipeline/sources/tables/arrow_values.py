"""Turns Arrow's values into those that JSON can hold, without loss.

Python's own dates end at the year 9999 and at microseconds, so Arrow writes times as text. Bytes,
decimals and UUIDs are left to the JSON encoder, which writes them as base64 and as text.
"""

import functools
import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import pyarrow as arrow
from pyarrow import types

# None if a value needs no change.
Convert = Callable[[Any], Any] | None

_DIGITS = {"s": 0, "ms": 3, "us": 6, "ns": 9}
_NO_FRACTION = re.compile(r"\.0+(?!\d)")
_OFFSET = re.compile(r"(?<=:\d\d)((?:\.\d+)?[-+]\d\d)(\d\d)$")


def json_values(column: Any) -> list[Any]:
    kind, convert = _plan(column.type)
    values: list[Any] = (column if kind == column.type else column.cast(kind)).to_pylist()
    return [_converted(convert, value) for value in values] if convert else values


def _converted(convert: Convert, value: Any) -> Any:
    return value if value is None or convert is None else convert(value)


@functools.lru_cache(maxsize=1024)
def _plan(kind: Any) -> tuple[Any, Convert]:
    """Return the type to cast to, and what is then left to do."""
    if types.is_dictionary(kind):
        return _plan(kind.value_type)
    if isinstance(kind, arrow.BaseExtensionType) and kind.extension_name != "arrow.uuid":
        return _plan(kind.storage_type)
    if types.is_floating(kind):
        return arrow.float64(), _number
    if types.is_duration(kind):
        return arrow.int64(), lambda count: _duration(Decimal(count).scaleb(-_DIGITS[kind.unit]))
    if types.is_temporal(kind):
        return arrow.string(), _iso
    if types.is_struct(kind):
        return _struct(kind)
    if types.is_map(kind):
        return _map(kind)
    if types.is_nested(kind):
        inner, convert = _plan(kind.value_type)
        target = kind if inner == kind.value_type else arrow.large_list(inner)
        return target, convert and (lambda items: [_converted(convert, one) for one in items])
    return kind, None


def _struct(kind: Any) -> tuple[Any, Convert]:
    plans = {field.name: _plan(field.type) for field in kind}
    target = arrow.struct([field.with_type(plans[field.name][0]) for field in kind])

    def convert(value: dict[str, Any]) -> dict[str, Any]:
        return {name: _converted(plans[name][1], one) for name, one in value.items()}

    return target, convert if any(plan[1] for plan in plans.values()) else None


def _map(kind: Any) -> tuple[Any, Convert]:
    (key_type, of_key), (item_type, of_item) = _plan(kind.key_type), _plan(kind.item_type)

    def convert(value: list[tuple[Any, Any]]) -> Any:
        """An object, unless its keys are not text or one comes twice: then a list of pairs."""
        pairs = [(_converted(of_key, key), _converted(of_item, item)) for key, item in value]
        has_names = all(isinstance(key, str) for key, _ in pairs)
        return dict(pairs) if has_names and len(dict(pairs)) == len(pairs) else pairs

    return arrow.map_(key_type, item_type), convert


def _number(value: float) -> float | str | None:
    """JSON has neither. NaN is how pandas says that a value is missing."""
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    return None if math.isnan(value) else value


def _iso(text: str) -> str:
    if text.startswith("<"):  # "<value out of range: 12345>"
        return text
    return _OFFSET.sub(r"\1:\2", _NO_FRACTION.sub("", text.replace(" ", "T")))


def _duration(seconds: Decimal) -> str:
    return f"{'-' * (seconds < 0)}PT{abs(seconds).normalize():f}S"
