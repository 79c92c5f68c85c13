"""Reads a row of newsprep's own CSV or Parquet as the article that it was."""

from typing import Any

import msgspec

from pipeline.output.article_csv import json_row, own_columns
from transforms.decode.extra import is_own_article


def as_written(values: dict[str, Any]) -> dict[str, Any]:
    """Return an article of ours with any columns that were added since, and other rows as they are.

    Raise ValueError if a cell of ours was changed into something that cannot be read.
    """
    if "formatVersion" in values and (own := own_columns(list(values))):
        article = json_row(
            {name: "" if values[name] is None else str(values[name]) for name in own}
        )
        if "articleBody" in (values["cutFields"] or "").split() and "signals" in own:
            article["signals"] = [*article.get("signals", ()), "truncated"]
        marks = own & {"evidence", "signals", "documentType"}  # by these it is known for ours
        added = {name: value for name, value in values.items() if name not in own}
        return article | {name: None for name in sorted(marks) if name not in article} | added
    if is_own_article(values) and isinstance(extra := values.get("extra"), str):
        return values | {"extra": msgspec.json.decode(extra or "{}")}
    return values
