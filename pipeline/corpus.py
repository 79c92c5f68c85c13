"""Reads back articles from wherever they went: folders in any format, their files, or databases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.output.stored import article_files, read_articles
from pipeline.results import sink_of
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, is_url, storage_of, whole_path
from transforms.article import Article

_DATABASE_URL = re.compile(r"\s*(postgres(ql)?|sqlite)\b[\w+]*:", re.I)
_SQLITE_START = b"SQLite format 3\0"
# A part of a table is then about as large as a run's file.
_ROWS_A_PART = 5000
_BYTES_A_ROW = 6000


class ArticlesElsewhereError(CannotRunError):
    """A run's articles went to a place that its folder does not give us the way into."""


@dataclass(frozen=True)
class Part:
    """What one worker reads: a file, or a range of a table. ``size`` is roughly its bytes."""

    place: str = field(repr=False)  # a database's URL may hold a password
    size: int = 0
    keys: tuple[str | None, str | None] | None = None


def parts_of(places: Sequence[str], database: str | None = None) -> list[Part]:
    """Return the parts that hold the articles of some places, each once.

    A run that wrote to SQLite stands for that whole file. One that wrote to PostgreSQL does so
    only if that is ``database``: a folder must not be able to send the user's password to a host.
    """
    parts: dict[tuple[str, object], Part] = {}
    for place in map(str, places):
        url = place if is_database(place) else _database_of(place, database)
        for name, part in _of_database(url) if url else _of_folder(place):
            parts.setdefault((name if is_url(name) else str(Path(name).resolve()), part.keys), part)
    return list(parts.values())


def articles_in(part: Part) -> Iterator[Article]:
    if part.keys is None:
        return read_articles(part.place)
    from pipeline.database.reading import KeyRange, read_rows

    return read_rows(part.place, KeyRange(*part.keys))


def is_database(place: str) -> bool:
    """Say whether a place is a database's URL, or a file that SQLite wrote."""
    if _DATABASE_URL.match(place):
        return True
    if is_url(place) or not (path := Path(place).expanduser()).is_file():
        return False
    with file_errors(f"read {place}"), path.open("rb") as file:
        return file.read(len(_SQLITE_START)) == _SQLITE_START


def _of_folder(place: str) -> Iterator[tuple[str, Part]]:
    sizes: dict[str, dict[str, int]] = {}
    for path in map(whole_path, article_files([place])):
        folder, _, name = path.rpartition("/")
        if folder not in sizes:
            with file_errors(f"read {folder}"):
                sizes[folder] = storage_of(path).sizes(folder or "/")
        yield path, Part(path, sizes[folder].get(name, 0))


def _of_database(url: str) -> Iterator[tuple[str, Part]]:
    from pipeline.database.address import database_url, shown
    from pipeline.database.reading import key_ranges

    name = shown(database_url(url))
    for keys, rows in key_ranges(url, _ROWS_A_PART):
        yield name, Part(url if is_url(name) else name, rows * _BYTES_A_ROW, (keys.start, keys.end))


def _database_of(folder: str, known: str | None) -> str | None:
    """Return the database that a run's articles went to, or None if they went to files."""
    with file_errors(f"read {folder}"):
        kind, name = sink_of(folder)
    if kind is None:
        return None
    went = f"the articles of {folder} went to"
    if kind == "index":
        raise ArticlesElsewhereError(f"{went} a search index, which newsprep does not read")
    if name and not is_url(name) and not _DATABASE_URL.match(name):
        if not Path(name).is_file():
            raise ArticlesElsewhereError(f"{went} {name}, which is gone: name it where it is now")
        return name
    from pipeline.database.address import database_url, shown

    if known and name == shown(database_url(known)):
        return known
    which = f"the database {name}" if name else "a database"
    raise ArticlesElsewhereError(
        f"{went} {which}: name it in place of the folder, with its user and password if it has any"
    )
