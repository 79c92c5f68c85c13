"""A user's own fields, which come back unchanged in an article's ``extra``."""

import json
from typing import Any

import msgspec

from side_inputs.publishers.sites import without_credentials
from transforms.article import Article
from transforms.decode.fields import encodable
from transforms.record import BadRecordError

# Pickle and the sinks' encoders recurse, and SQLite's JSON stops at 1,000.
MAX_DEPTH = 100
_OWN_FIELDS = frozenset({*Article.__struct_encode_fields__, "publishedAt"})


def is_own_article(rest: dict[str, Any]) -> bool:
    """Say, by the fields that were not read, whether a record is an article that we wrote."""
    return "evidence" in rest and "signals" in rest and "documentType" in rest


def extra_of(rest: dict[str, Any]) -> dict[str, Any]:
    """Return the fields that were not read. Of an article of ours, those that are not ours."""
    if is_own_article(rest):
        earlier = rest.get("extra")
        added = {name: value for name, value in rest.items() if not _is_ours(name)}
        rest = earlier | added if isinstance(earlier, dict) else added
    for name, value in rest.items():
        if isinstance(value, dict | list) and _is_too_deep(value):
            shown = encodable(name[:100])
            raise BadRecordError(f"field {shown!r} is nested over {MAX_DEPTH} levels deep")
    try:
        encoded = msgspec.json.encode(rest)
    except UnicodeEncodeError:
        encoded = msgspec.json.encode(rest := encodable_json(rest))
    return _without_passwords(rest) if b"@" in encoded else rest


def _without_passwords(value: Any) -> Any:
    """A crawler's ``requested_url`` must not give away what is taken out of the article's own."""
    if isinstance(value, dict):
        return {name: _without_passwords(one) for name, one in value.items()}
    if isinstance(value, list):
        return list(map(_without_passwords, value))
    return without_credentials(value) if isinstance(value, str) else value


def _is_ours(name: str) -> bool:
    """``newsprep.read`` repeats each field of ``extra`` as a column."""
    return name in _OWN_FIELDS or name.startswith("extra.")


def encodable_json(value: Any) -> Any:
    """Replace the lone surrogates in every text and name of a JSON value."""
    return json.loads(encodable(json.dumps(value, ensure_ascii=False)))


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        items = (one.values() if isinstance(one, dict) else one for one in level)
        level = [one for some in items for one in some if isinstance(one, dict | list)]
        if not level:
            return False
    return True
