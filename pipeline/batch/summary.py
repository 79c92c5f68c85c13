"""What a run did: ``summary.json``, and the same for a person."""

from pathlib import Path
from typing import Any

import msgspec

from pipeline.output.site_counts import SiteCounts
from pipeline.output.terminal import joined_hints, printable
from pipeline.sources.listing import describe_left_out
from side_inputs.platform.storage.paths import joined, storage_of
from transforms.message import Place

FORMAT_VERSION = 1
SKIPPED_NAMESPACE = "newsprep_skipped"
_WRITES = {
    "added": "added a row",
    "replaced": "replaced a row",
    "kept": "left their row as it was",
}


class FailureKind(msgspec.Struct, frozen=True):
    """Failures of one stage whose causes differ only in numbers, with the first as an example."""

    stage: str
    cause: str
    place: Place
    count: int = 1


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    """``articles``, ``discarded`` and ``failed`` add up to ``read``.

    ``fingerprint`` stands for the inputs and the settings, so that the same run is known again.
    ``files`` has the size of each that the run wrote. Where articles went to a database or an
    index, ``stored`` is how many that then held, and ``sites`` what the report needs of them.
    ``database`` has no user or password. ``filtered`` parts the discards of that reason by option.
    """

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
    compiled: bool = False  # whether every worker ran the compiled modules
    fingerprint: str | None = None
    files: dict[str, int] | None = None
    left_out: dict[str, list[str]] = {}
    stored: int | None = None
    sites: SiteCounts = {}
    database: str | None = None
    filtered: dict[str, int] = {}


def describe(summary: Summary, folder: str | Path, articles_in: str | None = None) -> str:
    """Return the closing summary. ``articles_in`` names where articles went, if not to files."""
    width = len(f"{summary.read:,}")
    others = set(storage_of(str(folder)).names(str(folder))).difference(summary.files or ())

    def line(count: int, outcome: str, where: str | None = None) -> str:
        return f"  {count:>{width},} {outcome:<10} {where or files(outcome)}"

    def files(outcome: str) -> str:
        suffix = summary.format if outcome == "articles" else "jsonl"
        is_shared = any(name.startswith(outcome) and name.endswith(suffix) for name in others)
        return joined(str(folder), f"{outcome}{'-0????' if is_shared else '*'}.{suffix}")

    indent = " " * (width + 5)
    records = "record" if summary.read == 1 else "records"
    lines = [f"Read {summary.read:,} {records} in {summary.seconds:.1f} s"]
    lines.append(line(summary.articles, "articles", articles_in))
    if counts := summary.stages.get("database") or summary.stages.get("index"):
        lines += [f"{indent}{counts.get(name, 0):,} {words}" for name, words in _WRITES.items()]
    lines.append(line(summary.discarded, "discarded"))
    for why, count in summary.discard_reasons.items():
        lines.append(f"{indent}{count:,} {why}")
        if why == "filtered":
            lines += [f"{indent}  {n:,} by {option}" for option, n in summary.filtered.items()]
    lines.append(line(summary.failed, "failed"))
    for kind in summary.top_failures:
        cause, place = printable(kind.cause), printable(str(kind.place))
        lines.append(f"{indent}{kind.count:,} in {kind.stage}: {cause} (first at {place})")
    if summary.skipped:
        kinds = ", ".join(f"{count:,} {kind}" for kind, count in summary.skipped.items())
        lines.append(printable(f"Skipped as not records: {kinds}"))
    lines += [printable(one, 1000) for one in describe_left_out(summary.left_out)]
    hints = joined_hints(summary.hints)
    lines += [f"{printable(hint, 400)} ({count:,})" for hint, count in hints.items()]
    if summary.failed:
        lines.append(f"To try the failures again: newsprep run {files('failed')}")
    return "\n".join(lines)
