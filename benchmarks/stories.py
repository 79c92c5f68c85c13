"""Stories: python -m benchmarks.stories DATA_FOLDER

Scores the labelled copies, and sets the CPU time of an article against datasketch's MinHash LSH.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import NEWSPREP, articles_in, cost_of, cpu_seconds, tool, write_rows

LABELLED = ("copies-fnc.jsonl", "copies-counter.jsonl", "copies-answers.jsonl")
CRAWL = "crawl-allsides.jsonl.gz"
# datasketch's default number of permutations, and the usual settings of data pipelines.
PERMUTATIONS, WORDS, THRESHOLD = 128, 5, 0.75
ROUNDS = 3


def run_of(data: Path, name: str, scratch: Path) -> Path:
    inputs, folder = scratch / "in.jsonl", scratch / name.partition(".")[0]
    records = tool(data, "score_corpus.py", "inputs", data / "corpus" / name)
    inputs.write_text(records, encoding="utf-8")
    cost_of(*NEWSPREP, "run", inputs, "-o", folder)
    return folder


def with_newsprep(run: Path, out: Path) -> None:
    """Do all that the command does, in this process."""
    from pipeline.cli.stories import command

    command.main([str(run), "-o", str(out), "--workers", "1"], standalone_mode=False)


def with_datasketch(run: Path) -> None:
    """Read the same files and find the candidates. It checks none, and writes nothing."""
    from datasketch import MinHash, MinHashLSH

    def shingles(text: str) -> set[bytes]:
        words = re.findall(r"\w+", text.lower())
        return {" ".join(words[at : at + WORDS]).encode() for at in range(len(words) - WORDS + 1)}

    index = MinHashLSH(THRESHOLD, PERMUTATIONS)
    texts = (shingles(row["articleBody"] or "") for row in articles_in(run))
    for number, sketch in enumerate(MinHash.generator(texts, num_perm=PERMUTATIONS)):
        index.query(sketch)
        index.insert(number, sketch)


def speeds(run: Path, scratch: Path) -> str:
    """Start-up is what a run of one article takes, once everything is imported."""
    articles, single = articles_in(run), scratch / "single"
    single.mkdir()
    write_rows(single / "articles-00000.jsonl", articles[:1])

    def milliseconds(work) -> float:
        work(single)
        start_up = cpu_seconds(lambda: work(single))
        return (cpu_seconds(lambda: work(run)) - start_up) * 1000 / len(articles)

    works = (lambda folder: with_newsprep(folder, scratch / "out"), with_datasketch)
    rounds = [list(map(milliseconds, works)) for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    return f"CPU ms an article: newsprep {ours:.2f}, datasketch {theirs:.2f}: {ours / theirs:.2f}"


def main(data: Path, scratch: Path) -> None:
    for name in LABELLED:
        cost_of(*NEWSPREP, "stories", run_of(data, name, scratch), "-o", scratch / "out")
        arguments = ("score", data / "corpus" / name, scratch / "out", "--json")
        scores = json.loads(tool(data, "score_corpus.py", *arguments))
        print(name, ", ".join(f"{key} {value:.3f}" for key, value in scores.items()))
    print(speeds(run_of(data, CRAWL, scratch), scratch))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
