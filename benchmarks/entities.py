"""Entities beside the bare model: python -m benchmarks.entities DATA_FOLDER [--ner MODEL]

The weights were fitted to every second article of each set, so the rest is reported apart. With
``--ner``, that model is measured instead of the default, on English alone.
"""

import argparse
import json
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.measuring import Row, cpu_seconds, read_rows, tool, write_rows
from side_inputs.models.ner.spacy_models import MULTILINGUAL
from side_inputs.models.spacy_packages import fetch_model, load_pipeline
from side_inputs.publishers.files import load_publishers
from transforms.enrich.entities.stage import FindEntities
from transforms.message import as_message
from transforms.record import Record
from transforms.settings import Settings
from transforms.stage import Context
from transforms.stages import stages_for

LANGUAGES = ("en", "de", "es", "nl")
TUNED, HELD_OUT = slice(0, None, 2), slice(1, None, 2)
TYPES = {"PER": "person", "ORG": "organization", "LOC": "location"}
BATCH = 64
WARM_UP = 2


def before_entities(rows: Sequence[Row], context: Context) -> list[Record]:
    """Run the default stages, so that a text that they discard or misjudge counts as in a run."""
    records = [Record(as_message(row["input"])) for row in rows]
    for stage in stages_for(Settings()):
        stage.prepare()
        stage.setup()
        records = stage.run(records, context)
    return records


def timed(
    work: Callable[[Sequence[Any]], list[Row]], items: Sequence[Any]
) -> tuple[list[Row], float]:
    """Return the rows that the batches give, and the CPU milliseconds for each item."""
    work(items[:WARM_UP])
    found: list[Row] = []
    batches = [items[start : start + BATCH] for start in range(0, len(items), BATCH)]
    seconds = cpu_seconds(lambda: [found.extend(work(batch)) for batch in batches])
    return found, seconds * 1000 / len(items)


def f1(data: Path, labelled: Sequence[Row], found: Sequence[Row]) -> float:
    wanted = {row["input"]["identifier"] for row in labelled}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_rows(folder / "articles.jsonl", (row for row in found if row["identifier"] in wanted))
        labels = write_rows(folder / "entities-part.jsonl", labelled)
        return json.loads(tool(data, "score_corpus.py", "score", labels, folder, "--json"))["f1"]


def main(data: Path, ner: str | None) -> None:
    context = Context(Settings(entities=True, ner=ner or "multilingual"), load_publishers())
    stage, nlp = FindEntities(context.settings), load_pipeline(fetch_model(MULTILINGUAL), ())
    stage.setup()

    def by_newsprep(records: Sequence[Record]) -> list[Row]:
        kept = [one for one in records if one.verdict is None]
        return [msgspec.to_builtins(one.article) for one in stage.process_batch(kept, context)]

    def by_bare_model(rows: Sequence[Row]) -> list[Row]:
        texts = nlp.pipe(row["input"]["text"] for row in rows)
        found = ([one for one in text.ents if one.label_ in TYPES] for text in texts)
        return [
            {
                "identifier": row["input"]["identifier"],
                "entities": [{"type": TYPES[one.label_], "mentions": [one.text]} for one in some],
            }
            for row, some in zip(rows, found, strict=True)
        ]

    print("    F1: all  tuned  held out   bare: all  held out   CPU ms each   bare   times")
    for language in LANGUAGES[:1] if ner else LANGUAGES:
        rows = read_rows(data / "corpus" / f"entities-{language}.jsonl")
        ours, our_time = timed(by_newsprep, before_entities(rows, context))
        bare, bare_time = timed(by_bare_model, rows)
        print(
            f"{language}{f1(data, rows, ours):>9.3f}{f1(data, rows[TUNED], ours):>7.3f}"
            f"{f1(data, rows[HELD_OUT], ours):>10.3f}{f1(data, rows, bare):>12.3f}"
            f"{f1(data, rows[HELD_OUT], bare):>10.3f}"
            f"{our_time:>14.1f}{bare_time:>7.1f}{our_time / bare_time:>8.2f}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ner")
    main(**vars(parser.parse_args()))
