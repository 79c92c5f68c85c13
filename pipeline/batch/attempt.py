"""Runs the job on some shards, as one pipeline."""

import uuid
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from pipeline.batch.marks import Mark, Part
from pipeline.batch.request import Batch
from pipeline.batch.shards import Shard
from side_inputs.errors import CannotRunError
from side_inputs.storage.paths import file_errors, joined, read_if_there, storage_of
from transforms.counters import COUNTER_NAMESPACE

if TYPE_CHECKING:
    from pipeline.runners import Run


class Work(NamedTuple):
    """All that a worker needs beside its shards."""

    batch: Batch
    folder: str
    progress_folder: str | None


def attempt(work: Work, shards: Sequence[Shard], run: "Run | None" = None) -> Mark:
    """Return the mark that makes its results count, or raise CannotRunError."""
    # These import Beam, which a process that only supervises is spared.
    from pipeline.batch.sink import REJECTED_NAMESPACE, WriteParts
    from pipeline.batch.source import ReadShards
    from pipeline.job import Job, build
    from pipeline.runners import run_here

    batch, limit = work.batch, work.batch.settings.max_record_bytes
    manifest = joined(work.folder, f"{uuid.uuid4().hex}.manifest")
    source = ReadShards(shards, limit, work.progress_folder, batch.fetch)
    sink = WriteParts(work.folder, manifest, batch.destination, batch.dialect, limit)
    job = Job(source, sink, batch.settings, batch.publisher_lists)
    counters = (run or run_here)(lambda pipeline: build(pipeline, job))

    parts = _parts_in(manifest)
    written: Counter[str] = Counter(articles=0, discarded=0, failed=0)
    for part in parts:
        written[part.outcome] += part.records
    if batch.destination.flag:
        handed_over = counters[COUNTER_NAMESPACE]["articles"]
        written["articles"] = handed_over - counters[REJECTED_NAMESPACE]["articles"]
    if written.total() != (read := counters[COUNTER_NAMESPACE]["read"]):
        raise CannotRunError(f"{read} records were read, but {written.total()} were written")
    return Mark(
        shards=[shard.number for shard in shards],
        size=sum(shard.size for shard in shards),
        parts=parts,
        counts={"read": read, **written},
        counters={namespace: dict(counts) for namespace, counts in counters.items()},
    )


def _parts_in(manifest: str) -> list[Part]:
    with file_errors(f"read {manifest}"):
        content = read_if_there(manifest)
        storage_of(manifest).remove([manifest])
    if content is None:
        raise CannotRunError(
            "the workers wrote to a folder that is not this one: -o must be shared"
        )
    return msgspec.json.decode(content, type=list[Part])
