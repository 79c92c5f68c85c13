"""Finds the files that the user's inputs name."""

import glob
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pipeline.sources.own_results import OWN_FOLDERS, OWN_RESULTS, result_test, results_among
from pipeline.sources.suffixes import KINDS_READ, assets_folder, format_named, is_hidden
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, is_url, storage_of
from side_inputs.platform.storage.stored_file import StoredFile
from transforms.decode.fields import encodable

OTHER_FORMATS = "other formats"


class Listing(NamedTuple):
    """Absolute paths, each once, and the paths that were left out of folders, by the reason."""

    files: list[StoredFile]
    left_out: dict[str, list[str]]


# Gives the names of a folder's files, and of its folders.
_Entries = Callable[[str], tuple[list[str], list[str]]]
# A file to read, or a path and why it is left out.
_Found = StoredFile | tuple[str, str]


def list_inputs(names: Iterable[str | Path]) -> Listing:
    """Expand files, folders and globs. One that gives nothing to read is an error."""
    files: dict[str, StoredFile] = {}
    passed: dict[str, str] = {}
    for name in map(str, names):
        for found in _in_store(name) if is_url(name) else _on_disk(name):
            if isinstance(found, StoredFile):
                files[found.path] = found
            else:
                passed[found[0]] = found[1]
    left_out = defaultdict(list)
    for path, why in passed.items():
        if (path if is_url(path) else os.path.realpath(path)) not in files:
            left_out[why].append(encodable(path))
    return Listing(list(files.values()), dict(left_out))


def describe_left_out(left_out: Mapping[str, Sequence[str]], most: int = 5) -> Iterator[str]:
    for why, paths in left_out.items():
        more = f" and {len(paths) - most:,} more" if len(paths) > most else ""
        yield f"Left out as {why}: {', '.join(paths[:most])}{more}"


def size_of(path: str) -> int:
    return sum(file.size for file in list_inputs([path]).files)


def _on_disk(name: str) -> Iterator[_Found]:
    given = Path(name).expanduser()
    matches = [str(given)]
    if not os.path.lexists(given):
        matches = sorted(glob.glob(str(given), recursive=True))  # noqa: PTH207 - may be absolute
    if not matches:
        raise CannotRunError(f"cannot read {name}: no such file or folder")
    if not os.path.lexists(given):
        yield from _matched(str(given), matches, _entries_on_disk, _stat)
    elif given.is_dir():
        yield from _in_folder(str(given), _entries_on_disk, _stat)
    else:
        yield _stat(str(given))


def _matched(
    pattern: str, paths: list[str], entries: _Entries, stat: Callable[[str], StoredFile]
) -> list[_Found]:
    """A glob that reaches into other folders passes over the results that it meets there."""
    is_result = result_test(pattern, entries)
    found: list[tuple[str, str | None]] = []
    with file_errors(f"read {pattern}"):
        for path in paths:
            if is_result(path):
                found.append((path, OWN_RESULTS))
            elif not is_url(path) and Path(path).is_dir():
                found += _walk(path.rstrip("/"), entries)
            else:
                found.append((path, None))
    return _chosen(pattern, found, stat)


def _stat(path: str) -> StoredFile:
    if not Path(path).is_file() or not os.access(path, os.R_OK):
        raise CannotRunError(f"cannot read {path}: it is not a readable file")
    status = Path(path).stat()
    return StoredFile(str(Path(path).resolve()), status.st_size, status.st_mtime_ns)


def _entries_on_disk(folder: str) -> tuple[list[str], list[str]]:
    try:
        with os.scandir(folder) as found:
            entries = list(found)
    except OSError as error:
        raise CannotRunError(f"cannot read {folder}: {error.strerror}") from error
    folders = [entry.name for entry in entries if entry.is_dir()]
    return [entry.name for entry in entries if not entry.is_dir()], folders


def _in_store(name: str) -> Iterator[_Found]:
    from side_inputs.platform.storage.object_store import object_store

    store, folder = object_store(name), name.rstrip("/")
    inside = {file.path: file for file in store.find(folder)}
    matches = store.match(name) if not inside and glob.has_magic(name) else []
    if matches or folder in inside:
        known = {file.path: file for file in matches}
        listed = (
            _matched(name, list(known), _entries_in_store, known.__getitem__) if known else None
        )
        yield from listed or [inside[folder]]
        return
    if not inside:
        raise CannotRunError(f"cannot read {name}: no such file or folder")
    tree: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for path in inside:
        kind, is_known = 0, False
        while path != folder and not is_known:
            path, _, last = path.rpartition("/")
            is_known = path in tree
            tree[path][kind].append(last)
            kind = 1
    yield from _in_folder(folder, tree.__getitem__, inside.__getitem__)


def _entries_in_store(folder: str) -> tuple[list[str], list[str]]:
    """Of the folders, only those that tell a run's or a crawl's."""
    names = storage_of(folder).names
    return names(folder), [one for one in OWN_FOLDERS if names(f"{folder}/{one}")]


def _in_folder(folder: str, entries: _Entries, stat: Callable[[str], StoredFile]) -> list[_Found]:
    with file_errors(f"read {folder}"):
        inside = list(_walk(folder, entries))
    return _chosen(folder, inside, stat)


def _chosen(
    folder: str, inside: list[tuple[str, str | None]], stat: Callable[[str], StoredFile]
) -> list[_Found]:
    if all(why for _, why in inside):
        is_run = any(why == OWN_RESULTS for _, why in inside)
        beside = f", beside results. To replay, name {folder}/failed*.jsonl" if is_run else ""
        raise CannotRunError(f"{folder} holds no {KINDS_READ} file{beside}")
    return [(path, why) if why else stat(path) for path, why in inside]


def _walk(folder: str, entries: _Entries) -> Iterator[tuple[str, str | None]]:
    """Yield each path, with any reason to leave it out."""
    files, folders = entries(folder)
    subfolders, results = set(folders), results_among(folder, files, folders)
    assets = set(map(assets_folder, files))
    for name in sorted(files + folders):
        path = f"{folder}/{name}"
        if name in results:
            yield path, OWN_RESULTS
        elif is_hidden(name):
            yield path, "hidden"
        elif name not in subfolders:
            yield path, None if format_named(name) else OTHER_FORMATS
        elif name in assets:
            yield path, "parts of a saved page"
        elif not is_url(path) and Path(path).is_symlink():
            yield path, "links to folders"
        else:
            yield from _walk(path, entries)
