"""What an article looks like in the index."""

from typing import Any

import msgspec

from pipeline.output.columns import flat_row
from pipeline.output.dialects import Dialect
from transforms.record import Record

# The format takes a year or a month alone. FANDANGO's "" for no date is stored, and not indexed.
_DATE = {"type": "date", "format": "strict_date_optional_time", "ignore_malformed": True}

# Other strings get the server's default, as in FANDANGO's own index: text, with a .keyword field.
MAPPINGS: dict[str, Any] = {
    # Otherwise a first headline that looks like a date would make every later one an error.
    "date_detection": False,
    "properties": {
        "datePublished": _DATE,
        "dateModified": _DATE,
        "dateCreated": _DATE,
        "articleBody": {"type": "text"},
        # The usual first value is -99, from which the server would infer whole numbers.
        "calculatedRating": {"type": "double"},
        "calculateRating": {"type": "double"},
    },
}


def bulk_lines(record: Record, dialect: Dialect) -> bytes:
    """Return the two lines that store an article, without any envelope, under its identifier."""
    action = {"index": {"_id": record.article.identifier}}
    return msgspec.json.Encoder().encode_lines([action, flat_row(record, dialect)])
