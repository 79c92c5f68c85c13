"""Takes over a run that release 0.1.0 left unfinished."""

import itertools
import logging
from collections.abc import Sequence

from msgspec.structs import replace

from pipeline.batch.folder import RunFolder
from pipeline.batch.marks import Mark
from pipeline.batch.plan import Plan, difference
from pipeline.batch.request import Batch
from pipeline.batch.shards import Sharder
from pipeline.sources.pieces import read_piece
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import storage_of
from side_inputs.platform.storage.stored_file import StoredFile
from transforms.message import Message
from transforms.settings import Settings, public_settings

log = logging.getLogger("newsprep")

_RELEASE = "0.1.0"


def take_over(batch: Batch, folder: RunFolder, plan: Plan, files: Sequence[StoredFile]) -> None:
    """Make such a run ours, if it is the one that is asked for and its shards are cut as ours."""
    stored = None if batch.overwrite else folder.plan()
    if not stored or stored.choices.get("version") != _RELEASE:
        return
    # A setting that the release did not have was at its default.
    choices = plan.choices | public_settings(Settings()) | stored.choices
    choices = {name: choices[name] for name in plan.choices} | {"version": plan.choices["version"]}
    ours = replace(stored, choices=choices)
    if why := difference(ours, plan):
        ways = "name a new folder with -o, or give --overwrite"
        raise CannotRunError(f"cannot resume the run in {folder.shown}, as {why}: {ways}")
    marks = folder.marks()
    if _is_cut_alike(batch, folder, files, stored.spread, marks):
        folder.start(ours)
        log.warning(
            "newsprep %s began this run. The %s records that it finished stay as it wrote them,"
            " without the fields that are new. --overwrite does them again.",
            _RELEASE,
            f"{sum(mark.counts['read'] for mark in marks):,}",
        )


def _is_cut_alike(
    batch: Batch, folder: RunFolder, files: Sequence[StoredFile], spread: int, marks: list[Mark]
) -> bool:
    """Not so if an input is now read otherwise. Records would then be lost, or come twice."""
    limit, last = batch.settings.max_record_bytes, max(max(mark.shards) for mark in marks)
    counts = {}
    shards = Sharder(files, batch.settings).shards(spread, (), folder.work)
    for shard in itertools.islice(shards, last + 1):
        found = (one for cut in shard.cuts for one in read_piece(cut.piece, limit, batch.fetch))
        counts[shard.number] = sum(isinstance(one, Message) for one in found)
        storage_of(folder.work).remove(shard.spools)
    return all(
        sum(counts.get(number, 0) for number in mark.shards) == mark.counts["read"]
        for mark in marks
    )
