"""Chooses the members of an archive that are read, as those of a folder are."""

from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from pipeline.results import RUN_FILE, SUMMARY_FILE
from pipeline.sources.own_results import OWN_RESULTS
from pipeline.sources.suffixes import assets_folder, format_named, is_hidden

_FIRST_FAILURES = "failed-00000.jsonl"


def reasons_to_skip(names: Sequence[str]) -> Callable[[str], str | None]:
    """Return what says of a member why it is not read, if it is not."""
    assets = set(filter(None, map(assets_folder, names)))
    is_wacz = "datapackage.json" in names and any(one.startswith("archive/") for one in names)
    runs = _folders_with(SUMMARY_FILE, names) & _folders_with(_FIRST_FAILURES, names)

    def reason(name: str) -> str | None:
        path = PurePosixPath(name)
        if is_wacz and not name.startswith("archive/"):
            return "indexes of a WACZ"
        if any(is_hidden(part) for part in path.parts if part != ".."):
            return "hidden files"
        if assets and any(name[:end] in assets for end, one in enumerate(name) if one == "/"):
            return "parts of a saved page"
        if path.parent in runs and (path.name == SUMMARY_FILE or RUN_FILE.fullmatch(path.name)):
            return OWN_RESULTS
        return None if format_named(name) else "other files"

    return reason


def _folders_with(file: str, names: Sequence[str]) -> set[PurePosixPath]:
    return {PurePosixPath(name).parent for name in names if name.rpartition("/")[2] == file}
