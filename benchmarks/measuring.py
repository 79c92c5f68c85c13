"""What the benchmarks of the whole graph share: the data, the scorers and the clock."""

import contextlib
import gzip
import itertools
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import psutil

Row = dict[str, Any]
# Finding a command's processes takes milliseconds, which a benchmark on all cores would feel.
_LOOK_SECONDS = 1
NEWSPREP = (sys.executable, "-m", "pipeline")


def read_rows(path: Path) -> list[Row]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write_rows(path: Path, rows: Iterable[Row]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def distinct_copies(rows: list[Row], count: int) -> Iterator[Row]:
    """Yield the rows over and over, each time with an identifier and a URL of its own."""
    for number, row in zip(range(count), itertools.cycle(rows)):
        yield row | {"identifier": f"copy-{number}", "url": f"{row['url']}#{number}"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(*command: object) -> Cost:
    """Run a command. Its memory is the peak of all its processes together."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                peak = max(peak, sum(one.memory_info().rss for one in family))
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(_LOOK_SECONDS)
        if process.wait():
            raise RuntimeError(f"{command} ended with {process.returncode}")
    return Cost(time.perf_counter() - started, peak / 2**20)


def articles_in(folder: Path) -> list[Row]:
    return [row for path in sorted(folder.glob("articles*.jsonl")) for row in read_rows(path)]


def start_measuring() -> None:
    """Say so if the figures will not be those of an installation."""
    from transforms.runtime.compiled.loader import is_compiled

    if not is_compiled():
        print("newsprep is NOT COMPILED here: run python -m transforms.runtime.compiled")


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

    return cpu_seconds(lambda: run_batch(Batch([str(path)], folder, workers=1)))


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


def enriched(data: Path, name: str, scratch: Path, *options: object) -> Row:
    """Run a labelled set of ``enrich`` through ``newsprep run``, and return its scores."""
    labelled, inputs = data / "enrich" / f"{name}.jsonl", scratch / f"{name}.jsonl"
    inputs.write_text(tool(data, "score_enrich.py", "inputs", labelled), encoding="utf-8")
    cost_of(*NEWSPREP, "run", inputs, "-o", scratch / name, *options)
    scores: Row = json.loads(
        tool(data, "score_enrich.py", "score", labelled, scratch / name, "--json")
    )
    return scores
