"""Trains the block scorer, and scores it on sites that it has not seen.

    python -m benchmarks.train_block_scorer DATA [--write]

DATA is the benchmarks' folder, with ``tools/score_pages.py`` beside it. It learns from both sets of
pages, less the sites that are set aside. The scores are cross-validated by site, beside those of
the first guess at the prose that the scorer starts from.
"""

import argparse
import json
import runpy
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.block_labels import label_blocks
from benchmarks.block_network import Floats, fit
from benchmarks.labelled_pages import SETS, labelled, site_number
from transforms.fields.body.blocks import choose_body
from transforms.fields.body.features import Describer
from transforms.fields.body.scorer import WEIGHTS_FILE, Scorer, block_chances
from transforms.fields.body.table import Features
from transforms.fields.page import survey_page

FOLDS = 4
# Each round's units in a member, and its members.
FIRST_SIZE = (16, 3)
SECOND_SIZE = (24, 3)


@dataclass
class Example:
    """A page, with each block's label and how much that label counts."""

    set_name: str
    label: dict[str, Any]
    describer: Describer
    features: Features
    wanted: Floats
    weight: Floats

    @property
    def fold(self) -> int:
        return site_number(self.label) // 3 % FOLDS


def read_examples(data: Path, tools: dict[str, Any]) -> list[Example]:
    examples = []
    for name in SETS:
        for record, label in labelled(data, name):
            if "body" not in label and "with" not in label:
                continue
            _, describer = survey_page(record["html"], record.get("url"))
            if describer is not None:
                labels = label_blocks(describer, label, record["html"], tools["tokens"])
                features = describer.first_round()
                examples.append(Example(name, label, describer, features, *labels))
    return examples


def train(examples: list[Example]) -> Scorer:
    """The second round learns from chances that the first gave to sites it had not seen."""

    def first_round(pages: list[Example]) -> Any:
        return fit([(page.features, page.wanted, page.weight) for page in pages], *FIRST_SIZE)

    lessons = []
    for fold in sorted({page.fold for page in examples}):
        network = first_round([page for page in examples if page.fold != fold])
        for page in (page for page in examples if page.fold == fold):
            chances = network.chances(page.features).tolist()
            kept, features = page.describer.second_round(page.features, chances)
            lessons.append((features, page.wanted[kept], page.weight[kept]))
    return first_round(examples), fit(lessons, *SECOND_SIZE)


def first_guess(page: Example) -> list[float]:
    """Take the prose in the box that holds most of it: what the scorer has to beat."""
    layout, prose = page.describer.layout, page.describer.prose()
    core = layout.boxes[layout.core(prose)]
    blocks = enumerate(layout.blocks)
    return [float(core.start <= at < core.end and block.linked < 0.5) for at, block in blocks]


def report(name: str, scored: list[tuple[Example, list[float]]], tools: dict[str, Any]) -> None:
    bodies = []
    snippets: Counter[str] = Counter()
    for page, chances in scored:
        blocks = page.describer.layout.outline.blocks
        body, _ = choose_body(page.describer, chances)
        article = {"articleBody": "\n".join(blocks[index].text for index in body)}
        if "body" in page.label:
            bodies.append(tools["score_body"](page.label, article)["score"])
        if "with" in page.label:
            snippets.update(tools["score_snippets"](page.label, article))
    found = 2 * snippets["found"]
    f1 = found / (found + snippets["extra"] + snippets["missed"])
    print(f"{name:34} body F1 {np.mean(bodies):.3f}  snippets F1 {f1:.3f}", flush=True)


def scored_by(scorer: Scorer, pages: list[Example]) -> list[tuple[Example, list[float]]]:
    return [(page, block_chances(page.describer, scorer)) for page in pages]


def write(scorer: Scorer) -> None:
    networks = [
        {name: values.astype(float).round(4).tolist() for name, values in asdict(network).items()}
        for network in scorer
    ]
    WEIGHTS_FILE.write_text(json.dumps(networks, separators=(",", ":")) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    arguments = parser.parse_args()
    tools = runpy.run_path(str(arguments.data.resolve().parent / "tools" / "score_pages.py"))
    examples = read_examples(arguments.data, tools)
    guessed = [(page, first_guess(page)) for page in examples]
    crossed = []
    for fold in range(FOLDS):
        scorer = train([page for page in examples if page.fold != fold])
        crossed += scored_by(scorer, [page for page in examples if page.fold == fold])
    for name in SETS:
        for method, scored in (("first guess", guessed), ("cross-validated", crossed)):
            report(f"{name}, {method}", [one for one in scored if one[0].set_name == name], tools)
    if arguments.write:
        write(train(examples))


if __name__ == "__main__":
    main()
