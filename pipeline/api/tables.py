"""Articles as one Arrow table, with the columns of our Parquet files."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec
import pyarrow as arrow

from pipeline.output.parquet import record_batch, schema_of
from transforms.article import Article

_ROWS_AT_ONCE = 256
# Each costs a cell in every row, and records from many crawlers may have thousands of names.
_MOST_OWN_COLUMNS = 200


def table_of(articles: Iterable[Article]) -> arrow.Table:
    """Beside ``extra``, which is JSON, each of the user's own fields is a column ``extra.NAME``."""
    batches, extras, articles = [], [], iter(articles)
    while some := list(itertools.islice(articles, _ROWS_AT_ONCE)):
        batches.append(record_batch(msgspec.to_builtins(some), "plain"))
        extras += [article.extra for article in some]
    table = arrow.Table.from_batches(batches, schema_of("plain"))
    names = Counter(name for extra in extras for name in extra)
    common = dict(names.most_common(_MOST_OWN_COLUMNS))
    for name in filter(common.__contains__, names):
        table = table.append_column(f"extra.{name}", _column([one.get(name) for one in extras]))
    return table


def _column(values: list[Any]) -> arrow.Array:
    """Where Arrow would have to change values to fit them into one type, they are text."""
    kinds = {type(value) for value in values} - {type(None)}
    try:
        if kinds <= {int, float} or (len(kinds) == 1 and kinds != {dict} and kinds != {list}):
            return arrow.array(values)
    except (OverflowError, arrow.ArrowException):  # a whole number that no type holds exactly
        pass
    as_text = (one if isinstance(one, str | None) else msgspec.json.encode(one) for one in values)
    return arrow.array(as_text, arrow.string())


def with_index(table: arrow.Table, frame: Any) -> arrow.Table:
    """Give a table a pandas frame's index, which ``to_pandas`` then restores."""
    # With our names beside it, an index of the same name is stored under another.
    empty = frame.iloc[:, :0].set_axis([], axis=1).assign(**dict.fromkeys(table.column_names))
    try:
        indexed = arrow.Table.from_pandas(empty)
    except (arrow.ArrowException, ValueError):  # an index of mixed types, where ``row`` must do
        return table
    for name in indexed.column_names[table.num_columns :]:
        table = table.append_column(name, indexed[name])
    return table.replace_schema_metadata(table.schema.metadata | indexed.schema.metadata)
