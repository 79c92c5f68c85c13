"""Fits the weights of the entities' cues: python -m benchmarks.train_entity_scorer DATA_FOLDER

It learns from every second article of each labelled set. ``benchmarks.entities`` reports the rest.
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from benchmarks.entities import LANGUAGES, TUNED
from benchmarks.measuring import Row, read_rows
from side_inputs.models.ner.gazetteer import gazetteer_of
from side_inputs.models.ner.registry import tagger_for
from side_inputs.models.ner.tagger import Entities
from side_inputs.publishers.files import load_publishers
from transforms.article import Article
from transforms.enrich.entities.candidates import Candidate, candidates_of, marks_of
from transforms.enrich.entities.cues import Cues
from transforms.enrich.entities.find import spans_of
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.scorer import WEIGHTS
from transforms.enrich.entities.vetoes import possible_types

TYPES = ("PER", "ORG", "LOC")
PENALTY = 3.0
FEWEST_EXAMPLES = 5
# A name is scored once however often it comes, so its mentions share most of their weight.
REPETITION_DAMPING = 0.7


class Example(NamedTuple):
    """``truth`` has a share for no name, and one for each type."""

    cues: list[str]
    groups: tuple[int, ...]
    truth: list[float]
    weight: float


def reading_of(row: Row, language: str) -> Reading:
    article = Article(article_body=row["input"]["text"], language=language)
    return Reading(article, gazetteer_of(language, load_publishers()))


def examples_in(row: Row, reading: Reading, spans: Entities) -> list[Example]:
    marks = marks_of(reading, spans)
    candidates = candidates_of(reading, marks)
    cues, counts = Cues(reading, marks, candidates), Counter(one.form for one in candidates)
    truths = _truths(candidates, row["expect"]["entities"])
    return [
        Example(
            cues.of(one),
            (0, 1 + (one.first < one.last), *([3] if reading.language == "de" else [])),
            truths.get(one, [1, 0, 0, 0]),
            counts[one.form] ** -REPETITION_DAMPING,
        )
        for one in candidates
        if any(possible_types(reading, one, marks))
    ]


def _truths(
    candidates: Sequence[Candidate], labels: list[list[str]]
) -> dict[Candidate, list[float]]:
    """The labels give no places, so the longest labelled name takes its words."""
    truths, taken = {}, set()
    for one in sorted(candidates, key=lambda one: one.first - one.last):
        types = [kind for form, kind in labels if form == one.form]
        if types and taken.isdisjoint(words := range(one.first, one.last + 1)):
            taken.update(words)
            truths[one] = [0, *(types.count(kind) / len(types) for kind in TYPES)]
    return truths


def fit(examples: Sequence[Example]) -> dict[str, list[float]]:
    """Each cue has a weight in four groups: all names, lone words, longer names, and German."""
    counts = Counter(cue for one in examples for cue in one.cues)
    cues = sorted(cue for cue, count in counts.items() if count >= FEWEST_EXAMPLES)
    columns = {cue: 4 * at for at, cue in enumerate(cues)}
    cells = [
        (row, columns[cue] + group)
        for row, one in enumerate(examples)
        for cue in one.cues
        if cue in columns
        for group in one.groups
    ]
    shape = (len(examples), 4 * len(cues))
    seen = sparse.csr_array((np.ones(len(cells)), tuple(np.transpose(cells))), shape)
    truth = np.array([one.truth for one in examples])
    shares = np.array([[one.weight] for one in examples])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = special.log_softmax(seen @ flat.reshape(-1, 4), axis=1)
        slope = seen.T @ (shares * (np.exp(logs) - truth))
        return PENALTY * flat @ flat / 2 - (
            shares * truth * logs
        ).sum(), slope.ravel() + PENALTY * flat

    found = optimize.minimize(loss, np.zeros(shape[1] * 4), jac=True, method="L-BFGS-B", tol=1e-6)
    table = found.x.reshape(-1, 4, 4)
    table = table[:, :, 1:] - table[:, :, :1]
    table[:, 1:3] += table[:, :1]
    return dict(zip(cues, (table[:, 1:].reshape(-1, 9).round(2) + 0.0).tolist(), strict=True))


def write(weights: dict[str, list[float]]) -> None:
    lines = (f"{json.dumps(cue)}: {json.dumps(row)}" for cue, row in weights.items())
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main(data: Path) -> None:
    examples = []
    for language in LANGUAGES:
        rows = read_rows(data / "corpus" / f"entities-{language}.jsonl")[TUNED]
        readings = [reading_of(row, language) for row in rows]
        for one in zip(rows, readings, spans_of(readings, tagger_for("multilingual")), strict=True):
            examples += examples_in(*one)
    write(fit(examples))
    print(f"Fitted to {len(examples):,} candidates, and wrote {WEIGHTS}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
