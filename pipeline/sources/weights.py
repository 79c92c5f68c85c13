"""Estimates work. A weight is in bytes of a page that would take as long."""

import contextlib
import functools
import io
import json
from collections.abc import Callable, Sequence
from typing import BinaryIO

from pipeline.sources import compression
from pipeline.sources.containers import members
from pipeline.sources.suffixes import Format, format_named
from side_inputs.platform.storage.paths import file_errors, storage_of
from side_inputs.platform.storage.stored_file import StoredFile
from transforms.settings import Settings

# A page of 180 KB takes 12 ms.
WEIGHT_A_SECOND = 16_000_000
# Pages and JSON shrink to about a fifth.
COMPRESSION_RATIO = 5
# However small it is, a record takes 1.3 ms, and some 20 ms more in each stage with a large model.
_RECORD_WEIGHT = 20_000
_MODEL_WEIGHT = 300_000
_SAMPLE_BYTES = 2**20
# An article's text, where records cannot be counted cheaply.
_USUAL_RECORD_BYTES = 4000
_ONE_RECORD = ("html", "pdf", "mhtml")


def record_weight(settings: Settings) -> int:
    """Return what a record weighs beside its bytes."""
    return _RECORD_WEIGHT + _MODEL_WEIGHT * (settings.finds_topics + settings.keyphrases)


def unpacked_size(file: StoredFile) -> int:
    is_packed = file.path.lower().endswith((*compression.SUFFIXES, ".tgz", ".tbz2", ".txz"))
    return file.size * (COMPRESSION_RATIO if is_packed else 1)


def weights_of(files: Sequence[StoredFile], each: int) -> list[int]:
    """Weigh files whose records weigh ``each``. Of each format, only the largest is looked into."""
    listed = [file for file in files if format_named(file.path) in ("json", None)]
    density = _looked_into(listed, _records_a_byte) if listed else 0.0
    records = {file: unpacked_size(file) * density for file in listed}
    weights = {
        file: unpacked_size(file) + round(each * max(1, records.get(file, 1))) for file in files
    }
    for kind, weigh in _WEIGHT_A_BYTE.items():
        if some := [file for file in files if format_named(file.path) == kind]:
            ratio = _looked_into(some, functools.partial(weigh, each))
            weights |= {
                file: max(weights[file], round(unpacked_size(file) * ratio)) for file in some
            }
    return [weights[file] for file in files]


def _looked_into(files: Sequence[StoredFile], measure: Callable[[BinaryIO], float]) -> float:
    path = max(files, key=unpacked_size).path
    with file_errors(f"read {path}"), storage_of(path).open(path) as content:
        return measure(content)


def _start_of(content: BinaryIO) -> tuple[str, int]:
    head, _ = compression.peek(compression.chunks_of(content), _SAMPLE_BYTES)
    return head.decode(json.detect_encoding(head), "replace"), max(1, len(head))


def _records_a_byte(content: BinaryIO) -> float:
    text, size = _start_of(content)
    return max(text.count("\n{"), text.count('"url"')) / size


def _of_csv(each: int, content: BinaryIO) -> float:
    text, size = _start_of(content)
    unquoted = "".join(text.split('"')[::2])
    return 1 + each * max(unquoted.count("\n"), unquoted.count("\r")) / size


def _of_parquet(each: int, content: BinaryIO) -> float:
    from pipeline.sources.tables import parquet  # slow to import

    with contextlib.suppress(*parquet.ERRORS):  # reading it says what is wrong
        footer = parquet.opened(content).metadata
        groups = map(footer.row_group, range(footer.num_row_groups))
        weight: int = sum(group.total_byte_size for group in groups) + each * footer.num_rows
        return weight / content.seek(0, io.SEEK_END)
    return 1


def _of_zip(each: int, content: BinaryIO) -> float:
    def weight(member: members.Member) -> float:
        size = unpacked_size(StoredFile(member.name, member.size, 0))
        kind = "csv" if member.name.startswith("xl/") else format_named(member.name)
        if kind is None or kind == "warc":
            return size if kind else 0
        return size + each * (1 if kind in _ONE_RECORD else max(1, size / _USUAL_RECORD_BYTES))

    with contextlib.suppress(*members.ERRORS, NotImplementedError):
        return sum(map(weight, members.zip_archive(content).members)) / content.seek(0, io.SEEK_END)
    return 1


def _of_tar(each: int, content: BinaryIO) -> float:
    text, _ = _start_of(content)
    return 1 + each * max(text.count("\n{"), text.count("ustar")) / max(1, len(text))


_WEIGHT_A_BYTE: dict[Format, Callable[[int, BinaryIO], float]] = {
    "csv": _of_csv,
    "parquet": _of_parquet,
    "excel": _of_zip,
    "zip": _of_zip,
    "tar": _of_tar,
}
