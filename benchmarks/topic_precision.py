"""Precision where the labels do not cover the news: python -m benchmarks.topic_precision DATA

``labels/topics.jsonl`` is model-labelled, from the start of each article and before any score was
seen. It gives the subjects that an article touches, the main one first. The parts ``case`` and
``tuned`` chose the constants. Neither the part ``unseen`` nor the other labels did.
"""

import sys
from collections import Counter
from pathlib import Path

from benchmarks.measuring import read_rows
from transforms.article import Article
from transforms.chain import preprocess
from transforms.enrich.topics.scorer import scorer_for
from transforms.enrich.topics.stage import topics_of
from transforms.settings import Settings

SOURCES = (
    "corpus/crawl-allsides.jsonl.gz",
    "pages/records.jsonl.gz",
    "enrich/keyphrases-kpcrowd.jsonl",
)
# Each is one run's labels. After "=" stands the subject, where the label has another name.
SEVEN = ("politics,health,economy,immigration,climate,crime,sport",)
OTHERS = (
    "entertainment=arts,food,travel,racism=race,media",
    "abortion,guns,labour,military",
    "finance=economy,medicine=health,environment=climate,justice=crime,tech=technology,"
    "culture=arts,government=politics,refugees=immigration,schools=education",
    "cars=transport,space=science,faith=religion",
    "sports=sport",
    "public health=health,migration=immigration",
)
Judged = list[tuple[Article, list[str]]]


def judged_articles(data: Path, part: str) -> Judged:
    rows = read_rows(Path(__file__).parent / "labels" / "topics.jsonl")
    subjects = {row["identifier"]: row["subjects"] for row in rows if row["part"] == part}
    records = (row.get("input", row) for source in SOURCES for row in read_rows(data / source))
    return [
        (preprocess(record | {"html": None}).article, subjects[record["identifier"]])
        for record in records
        if record["identifier"] in subjects
    ]


def counts_by_label(judged: Judged, labels: str) -> dict[str, Counter[str]]:
    meant = {one.partition("=")[0]: one.rpartition("=")[2] for one in labels.split(",")}
    settings = Settings(topics=tuple(meant))
    found = topics_of([article for article, _ in judged], scorer_for(settings))
    counts: dict[str, Counter[str]] = {label: Counter() for label in meant}
    for (_, subjects), topics in zip(judged, found, strict=True):
        listed = [one.label for one in topics if one.score >= settings.topic_threshold]
        for label, subject in meant.items():
            events = {
                "leads": (listed[:1] == [label], subject in subjects),
                "listed": (label in listed, subject in subjects),
                "main": (subjects[:1] == [subject], label in listed),
            }
            for name, (happened, is_right) in events.items():
                counts[label].update({name: happened, f"{name} right": happened and is_right})
    return counts


def line(name: str, counts: Counter[str]) -> str:
    titles = {"leads": "right when first", "listed": "right when listed", "main": "recall"}
    parts = (
        f"{title} {counts[f'{key} right']}/{counts[key]}"
        f" ({counts[f'{key} right'] / (counts[key] or 1):.2f})"
        for key, title in titles.items()
    )
    return f"  {name}: {', '.join(parts)}"


def main(data: Path) -> None:
    for part, runs in (("case", SEVEN), ("unseen", SEVEN), ("unseen", OTHERS)):
        judged, total = judged_articles(data, part), Counter[str]()
        print(f"{part}, {len(judged)} articles")
        for labels in runs:
            for label, counts in counts_by_label(judged, labels).items():
                print(line(label, counts))
                total += counts
        print(line("all", total))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
