"""What an article looks like in the index."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from pipeline.output.columns import Column, column_of, columns_of, is_any_json
from pipeline.output.versions.version import Version, stored_version

ORIGINS = "newsprepOrigins"

# The format takes a year or a month alone. FANDANGO's "" for no date is stored, and not indexed.
_DATE = {"type": "date", "format": "strict_date_optional_time", "ignore_malformed": True}
# From a first value such as -99, the server would infer whole numbers.
_NUMBERS = {inspect.IntType: {"type": "long"}, inspect.FloatType: {"type": "double"}}


def _properties(columns: Mapping[str, Column]) -> dict[str, Any]:
    properties: dict[str, Any] = {}
    for key, column in columns.items():
        kind = (
            column.kind.item_type if isinstance(column.kind, inspect.VarTupleType) else column.kind
        )
        if column.is_date or type(kind) in _NUMBERS:
            properties[key] = _DATE if column.is_date else _NUMBERS[type(kind)]
        elif is_any_json(kind):
            # Stored and not indexed, since users' fields may change type, and be of any number.
            properties[key] = {"type": "object", "enabled": False}
        elif isinstance(kind, inspect.StructType):
            inner = {field.encode_name: column_of(field) for field in kind.fields}
            properties[key] = {"properties": _properties(inner)}
    return properties


# Other strings get the server's default, as in FANDANGO's own index: text, with a .keyword field.
MAPPINGS: dict[str, Any] = {
    # Otherwise a first headline that looks like a date would make every later one an error.
    "date_detection": False,
    # Kept beside the document, which so has the dialect's fields and no others.
    "_source": {"excludes": [ORIGINS]},
    "properties": {
        ORIGINS: {"type": "keyword", "store": True, "index": False, "doc_values": False},
        **_properties(columns_of("fandango-v1")),
        **_properties(columns_of("plain")),
        "articleBody": {"type": "text"},
    },
}


def lacking_mappings(mappings: dict[str, Any]) -> dict[str, Any]:
    """Return ours for the fields that a server would map wrongly from their first values."""
    if str(mappings.get("dynamic", True)).lower() != "true":
        return {}  # its owner has said what becomes of new fields
    names = {"extra", "claimReviews"}.difference(mappings.get("properties", ()))
    return {name: MAPPINGS["properties"][name] for name in sorted(names)}


def keeps_origins(mappings: dict[str, Any]) -> bool:
    return bool(mappings.get("properties", {}).get(ORIGINS, {}).get("store"))


def document_of(version: Version, with_origins: bool) -> dict[str, Any]:
    """Return an article without any envelope."""
    if not with_origins:
        return version.flat_row()
    return version.flat_row() | {ORIGINS: msgspec.json.encode(version.packed_origins()).decode()}


def found_version(found: dict[str, Any]) -> Version:
    """Read a document as ``_mget`` gives it."""
    [packed] = found.get("fields", {}).get(ORIGINS, ["[]"])
    return stored_version(found.get("_source", {}), msgspec.json.decode(packed))


def bulk_lines(action: str, name: str, body: dict[str, Any], **conditions: Any) -> bytes:
    return msgspec.json.Encoder().encode_lines([{action: {"_id": name, **conditions}}, body])
