"""The options that become a ``Destination``: where articles go, and in which format."""

import functools
from collections.abc import Callable
from typing import Any, get_args

import click

from pipeline.cli.config import option
from pipeline.destination import ROLL_SECONDS, Destination
from pipeline.output.formats import Format
from side_inputs.platform.storage.paths import whole_path

Command = Callable[..., Any]

# fmt: off
_OPTIONS = (
    option("--format", type=click.Choice(get_args(Format), case_sensitive=False), default="jsonl",
           help="The format of the articles' files."),
    option("--database", metavar="URL",
           help="Upsert articles into this SQLite file or postgresql:// database instead."),
    option("--index", metavar="URL",
           help="Write articles to this Elasticsearch or OpenSearch index instead."),
)
_STREAM_OPTIONS = (
    option("-o", "--output", "folder", metavar="DIR",
           help="Write articles to files in this folder, in place of the output topic."),
    option("--roll-seconds", type=click.FloatRange(0, min_open=True), metavar="SECONDS",
           default=ROLL_SECONDS, help="With -o: finish a file this long after its first article."),
)
workers_option = option(
    "--workers", type=click.IntRange(1), metavar="N",
    help="Processes to use.  [default: what the input's size deserves, up to the cores]")
articles_database_option = option(
    "--database", metavar="URL", help="The PostgreSQL database that DIR's articles went to.")
# fmt: on


def sink_options(command: Command) -> Command:
    """Add --format, --database and --index, and hand the command ``destination``."""
    return _with_destination(command, is_stream=False)


def stream_sink_options(command: Command) -> Command:
    """Like ``sink_options``, with -o for files, since a stream has no folder of its own."""
    return _with_destination(command, is_stream=True)


def _with_destination(command: Command, is_stream: bool) -> Command:
    @functools.wraps(command)
    def with_destination(**values: Any) -> Any:
        names = ("format", "database", "index")
        fields: dict[str, Any] = {name: values.pop(name) or None for name in names}
        if is_stream:
            folder = values.pop("folder")
            fields["folder"] = whole_path(folder) if folder else None
            fields["roll_seconds"] = values.pop("roll_seconds")
        fields["database"] = anchored(fields["database"])
        destination = Destination(**fields)
        _refuse_conflicts(destination, is_stream)
        return command(destination=destination, **values)

    for add in reversed((*_STREAM_OPTIONS, *_OPTIONS) if is_stream else _OPTIONS):
        with_destination = add(with_destination)
    return with_destination


def anchored(database: str | None) -> str | None:
    """Check a database's URL, and make an SQLite path whole: workers may start elsewhere."""
    if database is None:
        return None
    from pipeline.database.address import database_url

    url = database_url(database)
    return url.database if url.drivername == "sqlite" else database


def _refuse_conflicts(destination: Destination, is_stream: bool) -> None:
    places = {
        "--database": destination.database,
        "--index": destination.index,
        "--output": destination.folder,
    }
    named = [flag for flag, value in places.items() if value]
    if len(named) > 1:
        raise click.UsageError(f"articles go to one place: choose {' or '.join(named)}")
    if destination.format == "jsonl" or destination.folder:
        return
    if named:
        raise click.UsageError(
            f"{named[0]} takes the articles in place of files: leave out it or --format"
        )
    if is_stream:
        raise click.UsageError(f"--format {destination.format} is for files: name a folder with -o")
