import json
import math
import tracemalloc
from collections import Counter
from pathlib import Path

import pytest
import sqlalchemy as sql

from pipeline.keywords.shares import count_shares, shares_of
from pipeline.keywords.table import KEYWORDS
from tests.commands import newsprep
from tests.pipeline.database.test_sink import execute

# Each article is a sentence for each of its nouns, so its terms are known without a tagger.
CORPUS = [
    ("isle.example", "2024-03-05", ["ferry", "ferry", "harbour"]),
    ("www.isle.example", "2024-03-20T10:00:00+01:00", ["ferry", "storm"]),
    ("isle.example", "2024-04-01", ["school", "school", "storm", "ferry"]),
    ("isle.example", None, ["harbour"]),
    ("valley.example", "2024-03-07", ["school", "bridge", "bridge"]),
    ("valley.example", "2024-03-08", ["bridge"]),
]


def write_run(folder, corpus):
    Path(folder).mkdir(exist_ok=True)
    rows = (
        {
            "identifier": str(number),
            "url": f"https://{host}/{number}",
            "language": "en",
            "datePublished": date,
            "articleBody": " ".join(f"We saw the {noun} again." for noun in nouns),
        }
        for number, (host, date, nouns) in enumerate(corpus)
    )
    Path(folder, "articles-00000.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_run("out", CORPUS)


def directly():
    found = {}
    for domain in ("isle.example", "valley.example"):
        articles = [((date or "")[:7], nouns) for host, date, nouns in CORPUS if domain in host]
        for month in {month for month, _ in articles}:
            counts = Counter(noun for of, nouns in articles if of == month for noun in nouns)
            for noun, count in counts.items():
                having = sum(noun in nouns for _, nouns in articles)
                idf = math.log((1 + len(articles)) / (1 + having)) + 1
                found[domain, month, noun, "NOUN"] = count / counts.total() * idf
    return found


def stored(url):
    columns = (KEYWORDS.c[name] for name in ("domain", "period", "phrase", "pos", "tfidf"))
    rows = execute(url, sql.select(*columns))
    assert len({row[:4] for row in rows}) == len(rows)
    return {row[:4]: row[4] for row in rows}


def printed(*options):
    lines = newsprep("keywords", *options).output.splitlines()
    return [line.split()[2] for line in lines[1:]]


def test_tfidf_equals_a_direct_computation_and_a_rerun_replaces_it(database_url):
    newsprep("keywords", "out", "--database", database_url, "--by", "day")
    for _ in range(2):
        done = newsprep("keywords", "out", "--database", database_url)

    assert done.output.startswith("Stored 9 rows for 2 domains, from 6 articles\n")
    assert stored(database_url) == pytest.approx(directly())
    assert printed("--database", database_url, "--domain", "https://www.valley.example/") == [
        "bridge",
        "school",
    ]

    newsprep("keywords", "out", "--database", database_url, "--threshold", 0.7)
    assert stored(database_url) == pytest.approx({k: v for k, v in directly().items() if v > 0.7})


@pytest.mark.slow
@pytest.mark.parametrize("where", ["two workers", "Flink"])
def test_any_runner_gives_the_same(where, request):
    options = ["--workers", 2]
    if where == "Flink":
        flink = request.getfixturevalue("flink_cluster")
        options = ["--flink-master", flink.master, "--worker-command", flink.worker_command]

    assert newsprep("keywords", "out", *options, "--parallelism", 2).exit_code == 0

    assert stored("keywords.sqlite") == pytest.approx(directly())


def test_a_period_is_printed_and_a_later_run_leaves_other_periods_alone():
    write_run("may", [("isle.example", "2024-05-02", ["festival"])])
    newsprep("keywords", "out")
    newsprep("keywords", "may")

    assert printed("--since", "2024-04-15", "--until", "2024-04", "--top", 2) == ["school", "storm"]
    assert printed("--since", "2024-05") == ["festival"]
    assert newsprep("keywords", "--until", "2023").output == "No stored phrase matches.\n"


def test_phrases_and_their_nouns_are_both_terms():
    write_run("out", [("isle.example", "2024-03-05", ["old lighthouse", "old lighthouses"])])

    newsprep("keywords", "out")

    assert {key[2:] for key in stored("keywords.sqlite")} == {
        ("old lighthouse", "ADJ NOUN"),
        ("lighthouse", "NOUN"),
    }


def test_memory_does_not_grow_with_the_articles():
    def peak(copies):
        write_run("many", CORPUS * copies)
        tracemalloc.start()
        list(count_shares(shares_of(["many/articles-00000.jsonl"], 1, "month")))
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    peak(1)  # loads the tagger

    assert peak(100) < peak(10) * 1.2


@pytest.mark.parametrize(
    ("arguments", "error"),
    [(["absent"], "there is no folder absent"), ([], "there is no database")],
)
def test_what_is_missing_is_named(arguments, error):
    assert error in str(newsprep("keywords", *arguments).exception)
