"""Reads back the articles that a run, a crawl or a stream has written."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from pipeline.output.dialects import STAND_INS
from pipeline.results import is_stream, result_files, run_files
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, is_url, joined, storage_of
from transforms.article import Article

_ARTICLE_FILE = re.compile(r"articles.*\.(jsonl|parquet|csv)")
_SUFFIXES = (".jsonl", ".json", ".parquet", ".csv")


def article_files(folders: Sequence[str]) -> list[str]:
    """Return the files of articles in some output folders, each once. A file stands for itself.

    A run that sent its articles to a database or an index has none.
    """
    files: dict[str, str] = {}
    for folder in map(str, folders):
        with file_errors(f"read {folder}"):
            for path in _files_in(folder):
                files.setdefault(path if is_url(path) else str(Path(path).resolve()), path)
    return list(files.values())


def is_article_file(path: str) -> bool:
    return _ARTICLE_FILE.fullmatch(Path(path).name) is not None


def _files_in(folder: str) -> list[str]:
    if is_article_file(folder) and (is_url(folder) or Path(folder).is_file()):
        return [folder]
    names = storage_of(folder).names(folder)
    found = [joined(folder, name) for name in result_files(folder, names, "articles")]
    if found or run_files(folder, names) or is_stream(folder, names):
        return found
    if not is_url(folder) and not Path(folder).exists():
        raise CannotRunError(f"there is no folder {folder}")
    raise CannotRunError(f"{folder} holds no finished run: name the folder that -o was given")


def read_articles(path: str) -> Iterator[Article]:
    """Yield the articles of a file or a folder one by one, whatever the format and dialect.

    What a FANDANGO dialect does not store, such as topics and evidence, is unknown.
    """
    path = str(path)
    is_folder = not path.endswith(_SUFFIXES) if is_url(path) else Path(path).is_dir()
    for file in article_files([path]) if is_folder else [path]:
        yield from _read_file(file)


def _read_file(path: str) -> Iterator[Article]:
    number = 1
    with file_errors(f"read {path}"), storage_of(path).open(path) as file:
        try:
            for row in _rows(path, file):
                yield _article(row)
                number += 1
        except (ValueError, msgspec.DecodeError) as error:
            raise CannotRunError(f"cannot read {path}, article {number}: {error}") from error


def _rows(path: str, file: BinaryIO) -> Iterator[dict[str, Any]]:
    if path.endswith(".parquet"):
        from pipeline.output.parquet import parquet_rows

        return parquet_rows(file)
    if path.endswith(".csv"):
        from pipeline.output.article_csv import csv_rows

        return csv_rows(file)
    decode = msgspec.json.Decoder(dict[str, Any]).decode
    return (decode(line.removeprefix(b"\xef\xbb\xbf")) for line in file if not line.isspace())


def _article(row: dict[str, Any]) -> Article:
    if isinstance(row.get("data"), dict):
        row = row["data"]
    if "identifier" not in row:
        raise ValueError("it has no identifier")
    return msgspec.convert(_plain(row) if "calculatedRating" in row else row, Article)


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    known = {name: value for name, value in row.items() if value not in STAND_INS}
    publisher = known.get("publisher")
    return known | {
        "identifier": row["identifier"],
        "authors": known.get("authors") or known.get("author") or (),
        "publisher": publisher[0] if publisher and isinstance(publisher, list) else publisher,
        "publishDateEstimated": "datePublished" in known
        and row.get("publishDateEstimated") == "yes",
    }
