"""Finds the files that the user's inputs name, and reads them as messages."""

import glob
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.sources.formats import format_named, read_file
from pipeline.sources.replay import FetchFromKafka, Found, with_replays
from side_inputs.errors import CannotRunError
from transforms.decode.fields import encodable
from transforms.message import Message, Place
from transforms.settings import Settings


class Inputs(NamedTuple):
    """Absolute paths, each once, and how many files in the folders are of other formats."""

    files: list[str]
    ignored: int


def find_inputs(names: Iterable[str | Path]) -> Inputs:
    """Expand files, folders and globs. One that gives nothing to read is an error."""
    files: list[Path] = []
    ignored = 0
    for name in names:
        for path in _matches(str(name)):
            if not path.is_dir():
                files.append(path)
                continue
            inside = list(_walk(path))
            known = [file for file in inside if format_named(file)]
            if not known:
                raise CannotRunError(f"{path} holds no JSON, HTML, PDF or WARC file")
            files += known
            ignored += len(inside) - len(known)
    for file in files:
        if not file.is_file() or not os.access(file, os.R_OK):
            raise CannotRunError(f"cannot read {file}: it is not a readable file")
    return Inputs(list(dict.fromkeys(str(file.resolve()) for file in files)), ignored)


def _matches(name: str) -> list[Path]:
    path = Path(name).expanduser()
    if os.path.lexists(path):
        return [path]
    matches = sorted(glob.glob(str(path), recursive=True))  # noqa: PTH207 - may be absolute
    if not matches:
        raise CannotRunError(f"cannot read {name}: no such file or folder")
    return [Path(match) for match in matches]


def _walk(folder: Path) -> Iterator[Path]:
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    pages = {entry.stem for entry in entries if format_named(entry) == "html"}
    for entry in entries:
        if not entry.is_dir():
            yield entry
            continue
        # A browser saves a page's frames and adverts beside it, in NAME_files.
        is_assets = entry.name.endswith("_files") and entry.name.removesuffix("_files") in pages
        is_run = (entry / "summary.json").exists() and any(entry.glob("articles*.jsonl"))
        if not (is_assets or is_run or entry.is_symlink()):
            yield from _walk(entry)


def read_input(
    path: str,
    limit: int,
    fetch: FetchFromKafka | None = None,
    on_position: Callable[[int], None] = lambda _: None,
) -> Iterator[Found]:
    """Yield what a file holds, with stored failures replayed, and report how far it is read."""

    def read(path: str, report: Callable[[int], None] = lambda _: None) -> Iterator[Found]:
        name = encodable(path)  # a file's name need not be UTF-8, but a place must
        try:
            with Path(path).open("rb") as file:
                for found in read_file(name, file, limit):
                    report(file.tell())
                    yield found
        except OSError as error:
            fault = f"the file cannot be read: {error.strerror or error}"
            yield Message(None, Place(name, onwards=True), fault=fault)

    return with_replays(read(path, on_position), read, fetch)


def messages_in(
    names: Iterable[str | Path], limit: int = Settings().max_record_bytes
) -> Iterator[Message]:
    """Yield the messages of files, folders and globs, in order."""
    files = find_inputs(names).files
    return (one for path in files for one in read_input(path, limit) if isinstance(one, Message))
