"""Finds the files that the user's inputs name."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.sources.formats import format_named
from side_inputs.errors import CannotRunError
from side_inputs.storage.paths import StoredFile, is_url

# Only a folder that a run or a crawl has written to holds a name like these.
_OF_A_RUN = re.compile(r"\.newsprep-.*|catalog\.sqlite")
_RESULT = re.compile(
    r"(articles|discarded|failed)(-\d+)?\.\w+|summary\.json|piped-\w+|catalog\.sqlite.*|links"
)


class Listing(NamedTuple):
    """Absolute paths, each once, and how many files in the folders are of other formats."""

    files: list[StoredFile]
    ignored: int


# Gives the names of a folder's files, and of its folders.
_Entries = Callable[[str], tuple[list[str], list[str]]]


def list_inputs(names: Iterable[str | Path]) -> Listing:
    """Expand files, folders and globs. One that gives nothing to read is an error."""
    files: dict[str, StoredFile] = {}
    ignored = 0
    for name in map(str, names):
        for found in _in_store(name) if is_url(name) else _on_disk(name):
            files |= {file.path: file for file in found.files}
            ignored += found.ignored
    return Listing(list(files.values()), ignored)


def size_of(path: str) -> int:
    return sum(file.size for file in list_inputs([path]).files)


def _on_disk(name: str) -> Iterator[Listing]:
    given = Path(name).expanduser()
    matches = [str(given)]
    if not os.path.lexists(given):
        matches = sorted(glob.glob(str(given), recursive=True))  # noqa: PTH207 - may be absolute
    if not matches:
        raise CannotRunError(f"cannot read {name}: no such file or folder")
    for path in matches:
        is_folder = Path(path).is_dir()
        yield _in_folder(path, _entries_on_disk, _stat) if is_folder else Listing([_stat(path)], 0)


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
    folders = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
    return [entry.name for entry in entries if not entry.is_dir()], folders


def _in_store(name: str) -> Iterator[Listing]:
    from side_inputs.storage.object_store import object_store

    store, folder = object_store(name), name.rstrip("/")
    is_key = name == folder and "/" in name.partition("://")[2]
    if is_key and (matches := store.match(glob.escape(name)) or _globbed(name, store.match)):
        yield Listing(matches, 0)
        return
    inside = {file.path: file for file in store.match(f"{glob.escape(folder)}/**")}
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
    yield _in_folder(folder, tree.__getitem__, inside.__getitem__)


def _globbed(pattern: str, match: Callable[[str], list[StoredFile]]) -> list[StoredFile]:
    """On a disk ``**/`` may stand for no folder at all, and in Beam it may not."""
    patterns = {pattern, pattern.replace("/**/", "/")} if glob.has_magic(pattern) else ()
    return sorted({file for one in patterns for file in match(one)})


def _in_folder(folder: str, entries: _Entries, stat: Callable[[str], StoredFile]) -> Listing:
    inside = list(_walk(folder, entries, is_named=True))
    known = [stat(path) for path in inside if format_named(Path(path))]
    if not known:
        is_run = _is_a_run(*entries(folder))
        beside = f", beside results. To replay, name {folder}/failed*.jsonl" if is_run else ""
        raise CannotRunError(f"{folder} holds no JSON, HTML, PDF or WARC file{beside}")
    return Listing(known, len(inside) - len(known))


def _walk(folder: str, entries: _Entries, is_named: bool) -> Iterator[str]:
    files, folders = entries(folder)
    is_run, subfolders = _is_a_run(files, folders), set(folders)
    pages = {Path(name).stem for name in files if format_named(Path(name)) == "html"}
    for name in sorted(files + folders):
        path = f"{folder}/{name}"
        if name.startswith(".") or (is_run and _RESULT.fullmatch(name)):
            continue
        # A browser saves a page's frames and adverts beside it, in NAME_files.
        if name in subfolders and name.endswith("_files") and name.removesuffix("_files") in pages:
            continue
        found = _walk(path, entries, is_named=False) if name in subfolders else [path]
        # Of a crawl that lies among the inputs, the archives count. Nothing else of a run does.
        only_archives = is_run and not is_named
        yield from (one for one in found if not only_archives or format_named(Path(one)) == "warc")


def _is_a_run(files: list[str], folders: list[str]) -> bool:
    has_results = "summary.json" in files and any(name.startswith("articles") for name in files)
    return has_results or any(map(_OF_A_RUN.fullmatch, (*files, *folders)))
