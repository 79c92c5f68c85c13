"""Scores the stage sets and the cases: python -m benchmarks.accuracy DATA_FOLDER"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import articles_in, page_scores, read_rows, run_graph, tool


def main(data: Path, scratch: Path) -> None:
    def run(name: str, inputs: str) -> Path:
        (scratch / f"{name}.jsonl").write_text(inputs, encoding="utf-8")
        run_graph(scratch / f"{name}.jsonl", scratch / name)
        return scratch / name

    run_graph(data / "pages" / "records.jsonl.gz", scratch / "real")
    summary = json.loads((scratch / "real" / "summary.json").read_text())
    counts = {key: summary[key] for key in ("read", "articles", "discard_reasons", "failed")}
    print(f"records: {counts}, authors F1 {page_scores(data, scratch / 'real')['authors_f1']:.3f}")

    for name in ("bylines", "languages", "publishers"):
        output = run(name, tool(data, "score_stages.py", "inputs", name))
        scores = json.loads(tool(data, "score_stages.py", "score", name, output, "--json"))
        print(f"{name}: {scores['scores']['all']}")

    for cases in sorted((data / "cases").glob("*.jsonl")):
        output = run(cases.stem, tool(data, "check_cases.py", "inputs", cases))
        print(f"cases/{cases.name}: {tool(data, 'check_cases.py', 'check', cases, output)}", end="")

    expected = read_rows(data / "pages" / "raw" / "expected.jsonl")
    decoded = 0
    for page in expected:
        run_graph(data / "pages" / "raw" / page["file"], scratch / page["file"])
        articles = articles_in(scratch / page["file"])
        text = " ".join(" ".join(f"{a['headline']} {a['articleBody']}" for a in articles).split())
        missing = [passage for passage in page["contains"] if passage not in text]
        decoded += not missing
        if missing:
            print(f"  {page['file']} lacks {missing}")
    print(f"raw pages: {decoded} of {len(expected)} hold every expected passage")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
