"""Runs the job on files, from its start or from where it was stopped."""

import contextlib
import logging
import sys
import tempfile
import time
from collections.abc import Iterator

from msgspec.structs import replace

from pipeline.batch.attempt import Work
from pipeline.batch.executors import executor, worker_count
from pipeline.batch.folder import RunFolder
from pipeline.batch.pipes import copy_pipe, is_pipe
from pipeline.batch.plan import Plan, difference, plan_for
from pipeline.batch.progress import progress_bar
from pipeline.batch.request import Batch as Batch
from pipeline.batch.shards import Sharder
from pipeline.batch.summary import Summary
from pipeline.batch.totals import summarise
from pipeline.batch.upgrade import take_over
from pipeline.sources.listing import list_inputs
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, is_url, storage_of
from side_inputs.platform.storage.stored_file import StoredFile

log = logging.getLogger("newsprep")


def run_batch(batch: Batch) -> Summary:
    """Process every record into the folder, exactly once however often it is called.

    After a CannotRunError or a kill, the same call goes on from the last finished shard.
    """
    started = time.monotonic()
    files, left_out = list_inputs(name for name in batch.inputs if not is_pipe(name))
    folder = RunFolder(batch.folder)
    with file_errors(f"write to {folder.shown}"), folder.claimed():
        pipes = [
            copy_pipe(name, folder.work, folder.path) for name in batch.inputs if is_pipe(name)
        ]
        copies = {copy: draft for draft, copy in pipes}
        files = sorted([*files, *copies])
        plan = plan_for(batch, files)
        if done := _finished(batch, folder, plan):
            log.info("%s holds this very run, finished.", folder.shown)
            return done
        folder.check_room()
        if not copies:
            take_over(batch, folder, plan, files)
        stored = _unfinished(batch, folder, plan)
        batch.destination.check()
        if batch.overwrite and (own := folder.holds([f.path for f in files if f not in copies])):
            raise CannotRunError(f"--overwrite would delete the input {own[0]}: name another -o")
        storage_of(folder.path).move([(draft, copy.path) for copy, draft in copies.items()])
        try:
            plan, seconds = _work_through(batch, folder, stored, plan, files, started)
            format = None if batch.destination.flag else batch.destination.format
            written = folder.publish(plan.first_file, format, batch.dialect)
            paths, names = [file.path for file in files], [*folder.results(), *written]
            done = summarise(batch, plan, folder, paths, names, left_out, seconds)
            if done.failed:  # their places point into the copies
                piped = {copy.path.rpartition("/")[2]: copy.size for copy in copies}
                done = replace(done, files=(done.files or {}) | piped)
            folder.finish(done)
        finally:
            if not (done and done.failed):
                storage_of(folder.path).remove([copy.path for copy in copies])
    return done


def _finished(batch: Batch, folder: RunFolder, plan: Plan) -> Summary | None:
    summary = folder.summary()
    if batch.overwrite or not summary or summary.fingerprint != plan.fingerprint:
        return None
    if not (stored := folder.plan()) or stored.fingerprint == plan.fingerprint:
        folder.forget_work()  # it was killed in its last moment
    if why := None if batch.append else _lost_since(batch, folder, summary):
        raise CannotRunError(f"this run was finished, but {why}: give --overwrite to run it again")
    return summary


def _lost_since(batch: Batch, folder: RunFolder, summary: Summary) -> str | None:
    now = batch.destination.stored_articles() if summary.stored else None
    if summary.stored and now is not None and now < summary.stored:
        where = batch.destination.describe()
        return f"there are {now:,} articles {where}, and there were {summary.stored:,}"
    return folder.lacks(summary.files or {})


def _unfinished(batch: Batch, folder: RunFolder, plan: Plan) -> Plan | None:
    """Return the plan of a run to resume, if any. Raise if the folder holds another."""
    choices = "name a new folder with -o, or give --overwrite"
    stored = None if batch.overwrite else folder.plan()
    if stored and (why := difference(stored, plan)):
        if not batch.append or stored.inputs != plan.inputs:
            raise CannotRunError(f"cannot resume the run in {folder.shown}, as {why}: {choices}")
        stored = None  # it is begun again, since --overwrite would discard what it adds to
    if not (stored or batch.overwrite) and folder.results():
        earlier = folder.summary() if batch.append else None
        if not earlier:
            raise CannotRunError(f"{folder.shown} holds another run: {choices}")
        if (earlier.format, earlier.dialect) != (batch.destination.format, batch.dialect):
            had = f"--format {earlier.format} and --dialect {earlier.dialect}"
            raise CannotRunError(f"{folder.shown} was written with {had}: keep to those")
    return stored


def _work_through(
    batch: Batch,
    folder: RunFolder,
    stored: Plan | None,
    plan: Plan,
    files: list[StoredFile],
    started: float,
) -> tuple[Plan, float]:
    """Mark every shard. Return the plan that was followed, and the seconds of all its starts."""
    sharder = Sharder(files, batch.settings)
    count = worker_count(batch, sharder.weight, folder.work)
    marks = folder.marks() if stored else []
    if marks:
        log.info("Resuming after %s records.", f"{sum(mark.counts['read'] for mark in marks):,}")
    started -= max((mark.seconds_so_far for mark in marks), default=0)
    done = {number for mark in marks for number in mark.shards}
    with (
        _progress_folder(batch, folder) as reports,
        executor(Work(batch, folder.work, reports), count) as execute,
    ):
        # Only now that the settings have proved sound is anything of an earlier run removed.
        stored = stored or _start(batch, folder, replace(plan, spread=count), files)
        folder.sweep()
        with progress_bar(reports, sum(file.size for file in files), marks) as advance:
            for mark, shards in execute(sharder.shards(stored.spread, done, folder.work)):
                folder.mark(replace(mark, seconds_so_far=time.monotonic() - started))
                storage_of(folder.work).remove([path for one in shards for path in one.spools])
                advance(mark)
    return stored, time.monotonic() - started


def _start(batch: Batch, folder: RunFolder, plan: Plan, files: list[StoredFile]) -> Plan:
    folder.forget_work()
    if batch.overwrite:
        folder.remove_results(but={file.path for file in files})
    earlier = folder.summary()
    earlier = earlier and replace(earlier, settings={})  # they may hold secrets, and are not needed
    plan = replace(plan, earlier=earlier, first_file=folder.next_file_number())
    folder.start(plan)
    return plan


@contextlib.contextmanager
def _progress_folder(batch: Batch, folder: RunFolder) -> Iterator[str | None]:
    """Yield a folder on a disk that the workers share with us, if there is a bar and one."""
    if not sys.stderr.isatty() or (is_url(folder.work) and batch.flink):
        yield None
    elif is_url(folder.work):
        with tempfile.TemporaryDirectory(prefix="newsprep-") as scratch:
            yield scratch
    else:
        yield folder.work
