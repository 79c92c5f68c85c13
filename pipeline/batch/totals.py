"""Adds up a run's marks, and what its files say, to its summary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import msgspec

from pipeline.batch.advice import with_advice
from pipeline.batch.folder import RunFolder
from pipeline.batch.plan import Plan
from pipeline.batch.request import Batch
from pipeline.batch.summary import SKIPPED_NAMESPACE, FailureKind, Summary
from pipeline.output.site_counts import added_up
from pipeline.sources.listing import OTHER_FORMATS
from side_inputs.platform.storage.paths import joined, storage_of
from transforms.runtime.counters import COUNTER_NAMESPACE, HINT_NAMESPACE, UNCOMPILED_NAMESPACE
from transforms.settings import public_settings

T = TypeVar("T")

_COUNTS = ("read", "articles", "discarded", "failed")
_TOP_FAILURES = 5
# A paper states apart what it left out for want of a date, a language or a URL.
_UNKNOWN = (" is unknown", " has no URL")


class _Discarded(msgspec.Struct):
    reason: str
    detail: str | None = None


def summarise(
    batch: Batch,
    plan: Plan,
    folder: RunFolder,
    inputs: Sequence[str],
    files: Sequence[str],
    left_out: dict[str, list[str]],
    seconds: float,
) -> Summary:
    """Call it once the ``files`` are in the folder. A run that was added to is counted in."""
    counts: Counter[str] = Counter()
    counters: dict[str, Counter[str]] = defaultdict(Counter)
    counters[SKIPPED_NAMESPACE] += Counter({"other files": len(left_out.get(OTHER_FORMATS, ()))})
    marks, sizes = folder.marks(), folder.sizes(files)
    for mark in marks:
        counts.update(mark.counts)
        for namespace, counted in mark.counters.items():
            counters[namespace].update(counted)
    if earlier := plan.earlier:
        seconds += earlier.seconds
        counts.update({name: getattr(earlier, name) for name in _COUNTS})
        counters[SKIPPED_NAMESPACE].update(earlier.skipped)
        counters[HINT_NAMESPACE].update(earlier.hints)
        for stage, counted in earlier.stages.items():
            counters[COUNTER_NAMESPACE].update({f"{stage}_{x}": n for x, n in counted.items()})
    hints = with_advice(counters[HINT_NAMESPACE], counts["read"], inputs, batch.settings)
    reasons, filters = _discards(_rows(folder, sizes, "discarded", _Discarded))
    return Summary(
        read=counts["read"],
        articles=counts["articles"],
        discarded=counts["discarded"],
        failed=counts["failed"],
        skipped=dict(sorted(counters[SKIPPED_NAMESPACE].items())),
        discard_reasons=reasons,
        filtered=filters,
        top_failures=_top_failures(_rows(folder, sizes, "failed", FailureKind)),
        stages=_by_stage(counters[COUNTER_NAMESPACE]),
        dialect=batch.dialect,
        seconds=round(seconds, 2),
        format=batch.destination.format,
        settings=public_settings(batch.settings),
        hints=hints,
        compiled=not counters[UNCOMPILED_NAMESPACE].total() and (not earlier or earlier.compiled),
        fingerprint=plan.fingerprint,
        files=sizes,
        left_out=left_out,
        database=batch.destination.database_name,
        stored=batch.destination.stored_articles(),
        sites=added_up(one.sites for one in (*marks, earlier) if one),
    )


def _rows(folder: RunFolder, names: Iterable[str], outcome: str, kind: type[T]) -> Iterator[T]:
    decoder = msgspec.json.Decoder(kind)
    for name in names:
        if name.startswith(outcome):
            with storage_of(folder.path).open(joined(folder.path, name)) as lines:
                yield from map(decoder.decode, lines)


def _discards(rows: Iterable[_Discarded]) -> tuple[dict[str, int], dict[str, int]]:
    """Count them by reason, and those of the user's filters by the option that begins a detail."""
    reasons, filters = Counter[str](), Counter[str]()
    for row in rows:
        reasons[row.reason] += 1
        if row.reason == "filtered":
            option, _, why = (row.detail or "").partition(": ")
            option = option if option.startswith("--") else "a stage of your own"
            filters[f"{option} (unknown)" if why.endswith(_UNKNOWN) else option] += 1
    return _largest_first(reasons), _largest_first(filters)


def _largest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _top_failures(rows: Iterable[FailureKind]) -> list[FailureKind]:
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], FailureKind] = {}
    for row in rows:
        kind = (row.stage, re.sub(r"\d[\d,]*", "", row.cause))
        counts[kind] += 1
        examples.setdefault(kind, row)
    common = counts.most_common(_TOP_FAILURES)
    return [msgspec.structs.replace(examples[kind], count=count) for kind, count in common]


def _by_stage(counters: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """Group the stages' counters, which are named ``STAGE_WHAT``."""
    stages: dict[str, dict[str, int]] = {}
    for name, count in sorted(counters.items()):
        stage, _, what = name.rpartition("_")
        if stage:
            stages.setdefault(stage, {})[what] = count
    return stages
