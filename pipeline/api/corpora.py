"""``newsprep.process`` and ``newsprep.read``."""

import itertools
import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sized
from typing import TYPE_CHECKING, Any

from transforms.article import Article
from transforms.settings import Settings

if TYPE_CHECKING:
    import pyarrow

_BATCH_RECORDS = 64


def process(
    records: Any, settings: Settings | None = None, *, progress: bool | None = None, **options: Any
) -> "pyarrow.Table":
    """Run the stages on many records, in this process, and return a row for each, in order.

    Args:
        records: A pandas or polars frame, an Arrow table, the path of anything that
            ``newsprep run`` reads, or an iterable of mappings, JSON texts or pages.
        settings: Settings to start from.
        progress: Whether to show a bar. By default, in a terminal or a notebook.
        **options: Any option of ``newsprep run`` that sets a stage, such as ``language="de"``,
            ``entities=True`` or ``field={"text": "story"}``.

    Returns:
        The columns of ``read``, after four more. ``row`` is the record's position, from 0.
        ``outcome`` is ``article``, ``discarded`` or ``failed``. ``reason`` is a discard's reason or
        the stage that failed, and ``detail`` says more. ``to_pandas()`` restores a frame's index.

    Raises:
        ValueError: An option has a wrong value, or no column of a frame can be read.
        CannotRunError: A file or a model cannot be had.
    """
    import pyarrow as arrow
    from tqdm import tqdm

    from pipeline.api.outcomes import Outcomes
    from pipeline.api.records import is_pandas, messages_of
    from pipeline.api.stages import stages_of
    from pipeline.api.tables import table_of, with_index

    stages, settings = stages_of(settings, options)
    messages, outcomes = messages_of(records, settings), Outcomes(settings)
    total = len(records) if isinstance(records, Sized) and not isinstance(records, str) else None
    is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())

    def articles() -> Iterator[Article]:
        hidden = not (is_watched if progress is None else progress)
        with tqdm(total=total, unit=" records", disable=hidden) as bar:
            while batch := list(itertools.islice(messages, _BATCH_RECORDS)):
                yield from map(outcomes.add, stages.process(batch))
                bar.update(len(batch))

    table = table_of(articles())
    for place, (name, values) in enumerate(outcomes.columns.items()):
        table = table.add_column(place, name, arrow.array(values, arrow.string()))
    table = table.add_column(0, "row", arrow.array(range(len(table)), arrow.int64()))
    for hint in outcomes.hints():
        warnings.warn(hint, stacklevel=2)
    return with_index(table, records) if is_pandas(records) else table


def read(
    source: "str | os.PathLike[str] | Iterable[str | os.PathLike[str]]", database: str | None = None
) -> "pyarrow.Table":
    """Return the articles that newsprep has stored.

    Args:
        source: The folder of a run, a crawl or a stream, in any format, one of its files, an SQLite
            file or a ``postgresql://`` URL. Or a list of those.
        database: The PostgreSQL database that a folder's articles went to, with its password.

    Returns:
        A column for each field of an article. ``publishedAt`` is its date as a UTC timestamp.
        ``extra`` is JSON, and each field in it is also a column, such as ``extra.id``.

    Raises:
        CannotRunError: There is no such place, or it is damaged.
    """
    from pipeline.api.tables import table_of
    from pipeline.corpus import articles_in, parts_of

    places = [source] if isinstance(source, str | os.PathLike) else source
    parts = parts_of([os.path.expanduser(place) for place in places], database)  # noqa: PTH111
    return table_of(article for part in parts for article in articles_in(part))
