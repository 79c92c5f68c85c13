"""A crawl by topic beside a breadth-first one: python -m benchmarks.crawl_topics DATA_FOLDER

The web is made of the BBC set, a fifth of which is on each topic. Its stories are dealt at random
to five sites. Every page links to stories picked at random, by their headlines, so that only the
links' words can help. Both crawls may fetch a quarter of the pages.
"""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import NEWSPREP, Row, cost_of, read_rows
from tests.generated_web import Site, Web

SITES = 5
LINKS_ON_THE_FRONT, LINKS_IN_A_STORY = 12, 6


def web_of(rows: list[Row]) -> tuple[list[Site], dict[str, str]]:
    """Return the sites, and each story's topic by its URL."""
    chance, sites, topics = random.Random(0), [], {}
    rows = chance.sample(rows, len(rows))
    for number in range(SITES):
        own, site = rows[number::SITES], Site(f"paper{number}.test")
        links = [(f"/story/{at}", row["input"]["title"]) for at, row in enumerate(own)]
        for (path, headline), row in zip(links, own, strict=True):
            story = (headline, row["input"]["text"].split("\n\n"))
            site.add_article(path, story=story, links=chance.sample(links, LINKS_IN_A_STORY))
            topics[site.url(path)] = row["expect"]["topic"]
        site.add_listing("/", chance.sample(links, LINKS_ON_THE_FRONT))
        sites.append(site)
    return sites, topics


def main(data: Path, scratch: Path) -> None:
    sites, topics = web_of(read_rows(data / "enrich" / "topics-bbc.jsonl"))
    labels, budget = sorted(set(topics.values())), (len(topics) + SITES) // 4
    with Web(sites) as web:

        def fetched(name: str, *options: str) -> list[str]:
            web.log.clear()
            limits = ("--max-pages", budget, "--depth", 9, "--warc-only")
            cost_of(
                *NEWSPREP,
                "crawl",
                *web.seeds,
                "-o",
                scratch / name,
                *web.options,
                *limits,
                *options,
            )
            return [topics[one.url] for one in web.log if one.url in topics]

        plain, ours = fetched("plain"), 0
        for label in labels:
            found = fetched(label, "--topics", ",".join(labels), "--keep-topics", label).count(
                label
            )
            print(f"{label}: {found}, breadth-first {plain.count(label)}")
            ours += found
    print(f"In {budget} pages a topic: {ours / len(plain):.1f} times as many on topic (target: 2)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
