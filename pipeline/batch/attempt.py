"""Runs the job on some shards, as one pipeline."""

import functools
import uuid
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from pipeline.batch.marks import REJECTED_NAMESPACE, Manifest, Mark
from pipeline.batch.request import Batch
from pipeline.batch.shards import Shard, pack_shards
from pipeline.runners.preparation import prepare_stages
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, joined, storage_of
from transforms.runtime.counters import COUNTER_NAMESPACE

if TYPE_CHECKING:
    from pipeline.runners.bounded import Run


class Work(NamedTuple):
    """All that a worker needs beside its shards."""

    batch: Batch
    folder: str
    progress_folder: str | None


class Attempts:
    """Runs one set of shards after another: here, with one pipeline for all, or through ``run``."""

    def __init__(self, work: Work, run: "Run | None" = None) -> None:
        # These import Beam, which a process that only supervises is spared.
        from pipeline.batch.sink import WriteParts
        from pipeline.batch.source import ReadShards
        from pipeline.job import Job, build
        from pipeline.runners.bounded import built_here

        batch, limit = work.batch, work.batch.settings.max_record_bytes
        name = joined(work.folder, uuid.uuid4().hex)
        self._orders, self._manifest = f"{name}.orders", f"{name}.manifest"
        self._has_own_sink = bool(batch.destination.flag)

        def add_job(pipeline: Any) -> None:
            mapped = batch.settings.fields
            source = ReadShards(self._orders, limit, work.progress_folder, batch.fetch, mapped)
            sink = WriteParts(work.folder, self._manifest, batch.destination, batch.dialect, limit)
            build(pipeline, Job(source, sink, batch.settings, batch.publisher_lists))

        self._run = functools.partial(run, add_job) if run else built_here(add_job)

    def __call__(self, shards: Sequence[Shard]) -> Mark:
        """Return the mark that makes their results count, or raise CannotRunError."""
        storage = storage_of(self._orders)
        with file_errors(f"write {self._orders}"):
            storage.write(self._orders, pack_shards(shards))
            counters = self._run()
            with storage.open(self._manifest) as file:
                manifest = msgspec.json.decode(file.read(), type=Manifest)
            storage.remove([self._manifest])
        written: Counter[str] = Counter(articles=0, discarded=0, failed=0)
        for part in manifest.parts:
            written[part.outcome] += part.records
        if self._has_own_sink:
            handed_over = counters[COUNTER_NAMESPACE]["articles"]
            written["articles"] = handed_over - counters[REJECTED_NAMESPACE]["articles"]
        if written.total() != (read := counters[COUNTER_NAMESPACE]["read"]):
            raise CannotRunError(f"{read} records were read, but {written.total()} were written")
        return Mark(
            shards=[shard.number for shard in shards],
            size=sum(shard.size for shard in shards),
            parts=manifest.parts,
            sites=manifest.sites,
            counts={"read": read, **written},
            counters={namespace: dict(counts) for namespace, counts in counters.items()},
        )


def prepared_attempts(work: Work) -> Attempts:
    """Check the settings and fetch the models, and return what runs shards in this process."""
    prepare_stages(work.batch.settings, work.batch.publisher_lists)
    return Attempts(work)
