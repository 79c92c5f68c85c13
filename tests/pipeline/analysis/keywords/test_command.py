import gc
import json
import math
import tracemalloc
from collections import Counter
from pathlib import Path

import pytest
import sqlalchemy as sql

from pipeline.analysis.keywords import shares
from pipeline.analysis.keywords.compute import Request
from pipeline.analysis.keywords.shares import count_shares, shares_of
from pipeline.analysis.keywords.table import KEYWORDS
from pipeline.corpus import parts_of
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


def write_run(folder, corpus, first=0, **fields):
    Path(folder).mkdir(exist_ok=True)
    rows = (
        {
            "identifier": str(number),
            "url": f"https://{host}/{number}",
            "language": "en",
            "datePublished": date,
            "articleBody": " ".join(f"We saw the {noun} again." for noun in nouns),
        }
        | fields
        for number, (host, date, nouns) in enumerate(corpus, first)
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

    write_run("draft", [(host, date, ["draft"]) for host, date, _ in CORPUS[:5]])

    assert newsprep("keywords", "draft", "out", *options, "--parallelism", 2).exit_code == 0

    assert stored("keywords.sqlite") == pytest.approx(directly())


def table(url):
    return sorted(execute(url, sql.select(KEYWORDS)))


@pytest.mark.parametrize("threshold", [0, 0.4])
def test_overlapping_batches_give_the_same_table_as_one_run(database_url, threshold):
    write_run("first", CORPUS[:1])
    write_run("second", CORPUS[:5])
    write_run("third", CORPUS[4:], first=4)
    newsprep("keywords", "out", "--threshold", threshold)

    for folders in (["first"], ["third"], ["second", "first"]):
        newsprep("keywords", *folders, "--database", database_url, "--threshold", threshold)

    assert table(database_url) == table("keywords.sqlite")
    assert stored(database_url) == pytest.approx(
        {key: tfidf for key, tfidf in directly().items() if tfidf > threshold}
    )


@pytest.mark.parametrize(
    "runs", [["old new bare"], ["bare new old"], ["old", "new", "bare"], ["bare", "new", "old"]]
)
def test_only_the_newer_and_fuller_version_counts(database_url, runs):
    write_run("old", [("isle.example", "2024-03-31", ["storm"])], dateModified="2024-03-31")
    write_run("new", [("isle.example", "2024-04-01", ["ferry"])], dateModified="2024-04-01")
    write_run("bare", [("isle.example", None, [])], dateModified="2024-04-02", headline="Bridge")

    for folders in runs:
        done = newsprep("keywords", *folders.split(), "--database", database_url)

    assert done.output.startswith("Stored 1 rows for 1 domains, from 1 articles\n")
    assert stored(database_url) == {("isle.example", "2024-04", "ferry", "NOUN"): 1}


def test_a_period_is_printed():
    write_run("may", [("isle.example", "2024-05-02", ["festival"])], first=10)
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


def test_memory_does_not_grow_with_the_articles(monkeypatch):
    request, sizes = Request("keywords.sqlite", 0, "month", False, "run"), []

    def keep_and_measure(engine, articles, keep=shares.keep_articles):
        keep(engine, articles)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])

    list(count_shares(shares_of(parts_of(["out"]), 1, request)))  # loads the tagger
    write_run("many", CORPUS * 125)
    monkeypatch.setattr(shares, "keep_articles", keep_and_measure)
    tracemalloc.start()
    list(count_shares(shares_of(parts_of(["many/articles-00000.jsonl"]), 1, request)))
    tracemalloc.stop()

    assert sizes[-1] < sizes[5] * 1.2  # by the sixth transaction, the caches are full


@pytest.mark.parametrize(
    ("arguments", "error"),
    [(["absent"], "there is no folder absent"), ([], "there is no database")],
)
def test_what_is_missing_is_named(arguments, error):
    assert error in str(newsprep("keywords", *arguments).exception)
