"""Runs the job on files, with Beam's direct runner."""

import functools
import itertools
import shutil
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apache_beam as beam
import msgspec
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner

from pipeline.batch import summary
from pipeline.batch.folder import SUMMARY_FILE, claimed, publish
from pipeline.batch.progress import progress_bar
from pipeline.batch.shards import Shard, plan_shards
from pipeline.batch.sink import REJECTED_NAMESPACE, WRITTEN_NAMESPACE, WriteFiles
from pipeline.batch.source import SKIPPED_NAMESPACE, ReadFiles
from pipeline.batch.workers import run_shards
from pipeline.job import Job, build
from pipeline.output.dialects import Dialect
from pipeline.preparation import prepare_stages
from pipeline.sources.inputs import find_inputs
from pipeline.sources.replay import FetchFromKafka
from side_inputs.errors import CannotRunError
from transforms.hints import HINT_NAMESPACE
from transforms.settings import Settings
from transforms.stage import COUNTER_NAMESPACE

Counters = dict[str, Counter[str]]


@dataclass(frozen=True)
class Batch:
    """``inputs`` are files, folders, globs, or ``-`` for standard input."""

    inputs: Sequence[str]
    folder: Path
    settings: Settings = Settings()  # noqa: RUF009 - it is frozen
    publisher_lists: tuple[str, ...] = ()
    dialect: Dialect = "plain"
    workers: int | None = None
    articles_sink: Any = None
    fetch: FetchFromKafka | None = None
    destination: Any = None
    flink: Any = None
    append: bool = False
    overwrite: bool = False


def run_batch(batch: Batch) -> summary.Summary:
    """Process every record into the folder, or raise CannotRunError and leave no results."""
    started = time.monotonic()
    pipes = [name for name in batch.inputs if name == "-" or Path(name).is_fifo()]
    files, ignored = find_inputs(name for name in batch.inputs if name not in pipes)
    with claimed(batch.folder) as work:
        copies = [batch.folder.resolve() / f"piped-{number}" for number in range(len(pipes))]
        keep_copies = False
        try:
            for name, copy in zip(pipes, copies, strict=True):
                _copy_pipe(name, copy)
            counters = _execute(batch, [*files, *map(str, copies)], work)
            counters[SKIPPED_NAMESPACE] += Counter({"other files": ignored})
            counts = _counts(batch, counters)
            publish(work, batch.folder)
            done = _summarise(batch, counts, counters, time.monotonic() - started)
            content = msgspec.json.format(msgspec.json.encode(done)) + b"\n"
            (batch.folder / SUMMARY_FILE).write_bytes(content)
            keep_copies = done.failed > 0  # the failures' places point into them
        except OSError as error:
            raise CannotRunError(f"cannot finish the run in {batch.folder}: {error}") from error
        finally:
            for copy in () if keep_copies else copies:
                copy.unlink(missing_ok=True)
    return done


def _copy_pipe(name: str, copy: Path) -> None:
    with copy.open("wb") as target:
        if name == "-":
            shutil.copyfileobj(sys.stdin.buffer, target)
            return
        with Path(name).open("rb") as source:
            shutil.copyfileobj(source, target)


def _execute(batch: Batch, files: list[str], work: Path) -> Counters:
    shards = plan_shards(files, batch.workers or 1)
    prepare_stages(batch.settings, batch.publisher_lists)  # once, and before the bar is drawn
    with progress_bar(work, sum(shard.size for shard in shards)):
        counted = run_shards(functools.partial(_run_shard, batch, work), shards)
    counters: Counters = defaultdict(Counter)
    for namespace, name, count in itertools.chain.from_iterable(counted):
        counters[namespace][name] += count
    return counters


def _run_shard(batch: Batch, work: Path, shard: Shard) -> list[tuple[str, str, int]]:
    limit = batch.settings.max_record_bytes
    source = ReadFiles([shard], limit, work, batch.fetch)
    sink = WriteFiles(work, batch.dialect, limit, batch.articles_sink)
    # DirectRunner would first try to download Prism. This is the engine that it falls back to.
    pipeline = beam.Pipeline(FnApiRunner(), PipelineOptions([]))
    build(pipeline, Job(source, sink, batch.settings, batch.publisher_lists))
    try:
        result = pipeline.run()
    except (CannotRunError, RuntimeError) as error:  # Beam turns an OSError into the second
        cause = str(error).partition(" [while running")[0]
        raise CannotRunError(f"the run stopped: {cause}") from error
    counters = result.metrics().query()["counters"]
    return [(one.key.metric.namespace, one.key.metric.name, one.result) for one in counters]


def _counts(batch: Batch, counters: Counters) -> dict[str, int]:
    """Count at the source and at the sinks, and insist that the two agree."""
    read, written = counters[COUNTER_NAMESPACE]["read"], counters[WRITTEN_NAMESPACE]
    if batch.articles_sink:
        handed_over = counters[COUNTER_NAMESPACE]["articles"]
        written["articles"] = handed_over - counters[REJECTED_NAMESPACE]["articles"]
    if written.total() != read:
        raise CannotRunError(f"{read} records were read, but {written.total()} were written")
    return {"read": read} | {name: written[name] for name in ("articles", "discarded", "failed")}


def _summarise(
    batch: Batch, counts: dict[str, int], counters: Counters, seconds: float
) -> summary.Summary:
    return summary.Summary(
        **counts,
        skipped=dict(sorted(counters[SKIPPED_NAMESPACE].items())),
        discard_reasons=summary.discard_reasons(batch.folder),
        top_failures=summary.top_failures(batch.folder),
        stages=summary.by_stage(counters[COUNTER_NAMESPACE]),
        dialect=batch.dialect,
        seconds=round(seconds, 2),
        settings=msgspec.to_builtins(batch.settings),
        hints=dict(counters[HINT_NAMESPACE]),
    )
