"""What a run did: ``summary.json``, and the same for a person."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pipeline.output.terminal import printable
from transforms.message import Place

T = TypeVar("T")

FORMAT_VERSION = 1
_TOP_FAILURES = 5


class FailureKind(msgspec.Struct, frozen=True):
    """Failures of one stage whose causes differ only in numbers, with the first as an example."""

    stage: str
    cause: str
    place: Place
    count: int = 1


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    """``articles``, ``discarded`` and ``failed`` add up to ``read``."""

    format_version: int = FORMAT_VERSION
    read: int
    articles: int
    discarded: int
    failed: int
    skipped: dict[str, int]
    discard_reasons: dict[str, int]
    top_failures: list[FailureKind]
    stages: dict[str, dict[str, int]]
    dialect: str
    seconds: float
    format: str = "jsonl"
    settings: dict[str, Any] = {}
    hints: dict[str, int] = {}


class _Discarded(msgspec.Struct):
    reason: str


def _rows(folder: Path, outcome: str, kind: type[T]) -> Iterator[T]:
    decoder = msgspec.json.Decoder(kind)
    for path in sorted(folder.glob(f"{outcome}*.jsonl")):
        with path.open("rb") as lines:
            yield from map(decoder.decode, lines)


def discard_reasons(folder: Path) -> dict[str, int]:
    reasons = Counter(row.reason for row in _rows(folder, "discarded", _Discarded))
    return dict(sorted(reasons.items(), key=lambda item: (-item[1], item[0])))


def top_failures(folder: Path) -> list[FailureKind]:
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], FailureKind] = {}
    for row in _rows(folder, "failed", FailureKind):
        kind = (row.stage, re.sub(r"\d[\d,]*", "", row.cause))
        counts[kind] += 1
        examples.setdefault(kind, row)
    common = counts.most_common(_TOP_FAILURES)
    return [msgspec.structs.replace(examples[kind], count=count) for kind, count in common]


def by_stage(counters: Mapping[str, int]) -> dict[str, dict[str, int]]:
    """Group the stages' counters, which are named ``STAGE_WHAT``."""
    stages: dict[str, dict[str, int]] = {}
    for name, count in sorted(counters.items()):
        stage, _, what = name.rpartition("_")
        if stage:
            stages.setdefault(stage, {})[what] = count
    return stages


def describe(summary: Summary, folder: Path, articles_in: str | None = None) -> str:
    """Return the closing summary. ``articles_in`` names where articles went, if not to files."""
    width = len(f"{summary.read:,}")

    def line(count: int, outcome: str, where: str | None = None) -> str:
        return f"  {count:>{width},} {outcome:<10} {where or folder / f'{outcome}*.jsonl'}"

    indent = " " * (width + 5)
    records = "record" if summary.read == 1 else "records"
    lines = [f"Read {summary.read:,} {records} in {summary.seconds:.1f} s"]
    lines += [line(summary.articles, "articles", articles_in), line(summary.discarded, "discarded")]
    lines += [f"{indent}{count:,} {why}" for why, count in summary.discard_reasons.items()]
    lines.append(line(summary.failed, "failed"))
    for kind in summary.top_failures:
        cause, place = printable(kind.cause), printable(str(kind.place))
        lines.append(f"{indent}{kind.count:,} in {kind.stage}: {cause} (first at {place})")
    if summary.skipped:
        kinds = ", ".join(f"{count:,} {kind}" for kind, count in summary.skipped.items())
        lines.append(printable(f"Skipped as not records: {kinds}"))
    lines += map(printable, summary.hints)
    if summary.failed:
        lines.append(f"To try the failures again: newsprep run {folder / 'failed*.jsonl'}")
    return "\n".join(lines)
