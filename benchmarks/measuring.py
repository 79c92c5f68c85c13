"""What the benchmarks of the whole graph share: the data, the scorers and the clock."""

import gzip
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Row = dict[str, Any]
NEWSPREP = (sys.executable, "-m", "pipeline")


def read_rows(path: Path) -> list[Row]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write_rows(path: Path, rows: Iterable[Row]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def articles_in(folder: Path) -> list[Row]:
    return [row for path in sorted(folder.glob("articles*.jsonl")) for row in read_rows(path)]


def cpu_seconds(work: Callable[[], object]) -> float:
    """Return the CPU time of all this process's threads over a call."""
    started = time.process_time()
    work()
    return time.process_time() - started


def run_graph(path: Path, folder: Path) -> float:
    """Do what ``newsprep run`` does, in this process, and return the CPU time.

    That covers building the pipeline, reading, every default stage, and writing.
    """
    from pipeline.batch.run import Batch, run_batch

    return cpu_seconds(lambda: run_batch(Batch([str(path)], folder)))


def stage_times(folder: Path) -> str:
    """Word where a run's time went."""
    summary = json.loads((folder / "summary.json").read_text())
    times = {name: counts["microseconds"] for name, counts in summary["stages"].items()}
    ranked = sorted(times.items(), key=lambda item: -item[1])
    return ", ".join(f"{name} {spent / 1000 / summary['read']:.2f}" for name, spent in ranked)


def tool(data: Path, name: str, *arguments: object) -> str:
    """Run one of the scorers, which lie in ``tools`` beside the data, and return its output."""
    command = [sys.executable, data.resolve().parent / "tools" / name, *arguments]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.stderr:
        raise RuntimeError(done.stderr)
    return done.stdout


def page_scores(data: Path, output: Path, labels: Path | None = None) -> Row:
    labels = labels or data / "pages" / "labels.jsonl"
    scores: Row = json.loads(tool(data, "score_pages.py", labels, output, "--json"))["overall"]
    return scores
