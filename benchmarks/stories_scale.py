"""Stories in a large corpus: python -m benchmarks.stories_scale DATA_FOLDER [N]

It runs N articles, 500,000 by default, and a tenth of that. They are made of runs of three words
from real news, so that strangers share stock phrases. One in a hundred is a copy of a single
report, and one in ten is a copy of some other. Each copy is cut and edited in its own way.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

from benchmarks.measuring import NEWSPREP, Row, read_rows, write_rows

ARTICLES = 500_000
ARTICLES_A_FILE = 5000
SITES = 5000
PHRASES_A_PARAGRAPH = 13
START = datetime(2024, 1, 1, tzinfo=UTC)


def phrases_of(data: Path) -> list[str]:
    rows = read_rows(data / "corpus" / "crawl-allsides.jsonl.gz")
    words = [word for row in rows for word in row["input"]["text"].split() if word.isalnum()]
    return [" ".join(words[at : at + 3]) for at in range(0, len(words), 3)]


def made_up(phrases: list[str], count: int) -> Iterator[Row]:
    """An identifier starts with the number of the article that it is, or is a copy of."""
    chance = random.Random(count)

    def paragraphs(seed: int) -> list[list[str]]:
        own = random.Random(seed)
        length = 12 if seed == 0 else own.randint(4, 16)
        return [own.choices(phrases, k=PHRASES_A_PARAGRAPH) for _ in range(length)]

    for number in range(count):
        source = 0 if number % 100 == 1 else number - 3 if number % 10 == 5 else number
        text = paragraphs(source)
        if source != number:
            text = text[: chance.randint(len(text) // 2 + 1, len(text))]
            for paragraph in text:
                paragraph[chance.randrange(PHRASES_A_PARAGRAPH)] = chance.choice(phrases)
        yield {
            "identifier": f"{source}-{number}",
            "url": f"https://site{(number + number // 100) % SITES}.example/news/{number}",
            "headline": " ".join(text[0][:3]),
            "articleBody": "\n\n".join(f"{' '.join(paragraph)}." for paragraph in text),
            "datePublished": (START + timedelta(minutes=number)).isoformat(),
        }


def write_run(data: Path, count: int, folder: Path) -> None:
    folder.mkdir()
    rows = made_up(phrases_of(data), count)
    for number in range(-(-count // ARTICLES_A_FILE)):
        write_rows(folder / f"articles-{number:05}.jsonl", islice(rows, ARTICLES_A_FILE))


def measured(data: Path, count: int, scratch: Path) -> float:
    """One process does it all, so its peak is more than that of any worker among several."""
    run, out = scratch / f"run-{count}", scratch / f"out-{count}"
    # A child's peak counts the memory that its parent had, so the corpus is made apart.
    subprocess.run([sys.executable, "-m", __spec__.name, data, str(count), run], check=True)
    command = [*NEWSPREP, "stories", run, "-o", out, "--workers", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    sources = [
        Counter(member["identifier"].partition("-")[0] for member in story["members"])
        for story in read_rows(out / "stories.jsonl")
    ]
    seconds = usage.ru_utime + usage.ru_stime
    print(
        f"{count:,} articles: {seconds:.0f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB. "
        f"The largest story has {sources[0].total() - 1:,} of {count // 100:,} copies. "
        f"{len(sources) - 1:,} of {count // 10:,} others were found, "
        f"and {sum(len(one) > 1 for one in sources)} mix two sources.",
        flush=True,
    )
    return seconds


if __name__ == "__main__":
    data, count = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else ARTICLES
    if sys.argv[3:]:
        write_run(data, count, Path(sys.argv[3]))
    else:
        with tempfile.TemporaryDirectory() as folder:
            small, large = (measured(data, size, Path(folder)) for size in (count // 10, count))
        print(f"Ten times the articles take {large / small:.1f} times the CPU.")
