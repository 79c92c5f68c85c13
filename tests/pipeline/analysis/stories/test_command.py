import csv
import json
from pathlib import Path

import msgspec
import pytest

from pipeline.analysis.stories import found, indexing, steps, work
from pipeline.corpus import articles_in, parts_of
from side_inputs.platform.errors import CannotRunError
from tests.commands import newsprep, rows
from tests.samples import json_lines, raw_record
from tests.transforms.stories.reports import article, joined, part, report, write_run
from transforms.article import Entity

FERRY, STORM = report("ferry"), report("storm")
CORPUS = [
    article("wire-ferry", FERRY, "2024-03-05T09:10:00+00:00", publisher="Harbour Wire"),
    article("post-ferry", part(FERRY, 0, 5), "2024-03-05T14:20:00+00:00"),
    article("star-ferry", f"(Harbour Wire) {FERRY}", "2024-03-06"),
    article("star-amp", FERRY, "2024-03-06", url="http://star.example/news/star-ferry-101/amp"),
    article("post-storm", STORM, "2024-03-05"),
    article("star-storm", STORM, "2024-03-05"),
    article("week-all", joined(part(FERRY, 0, 6), part(STORM, 0, 5)), "2024-03-09"),
    article("post-alone", report("alone"), extra={"desk": [1]}, entities=(Entity("A", "", (), 1),)),
]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_run(Path("run"), CORPUS)


def stories(*arguments, out="out"):
    done = newsprep("stories", *arguments, "-o", out)
    if done.exception:
        raise done.exception
    return done.output


def groups(folder="out"):
    return [[one["identifier"] for one in story["members"]] for story in rows(folder, "stories")]


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_stories_come_largest_first_with_who_was_first_and_who_gave_credit():
    printed = stories("run")

    ferry, storm = rows("out", "stories")
    assert (ferry["first"], ferry["firstBecause"]) == ("wire-ferry", "earliest_date")
    assert ferry["members"][1] == {
        "identifier": "post-ferry",
        "url": "https://post.example/news/post-ferry-101",
        "site": "post.example",
        "publisher": None,
        "headline": None,
        "datePublished": "2024-03-05T14:20:00+00:00",
        "relation": "copy",
        "shared": 1.0,
        "credited": False,
    }
    assert [(m["identifier"], m["relation"], m.get("credited")) for m in ferry["members"]] == [
        ("wire-ferry", "first", None),
        ("post-ferry", "copy", False),
        ("star-ferry", "copy", True),
        ("star-amp", "duplicate", None),
        ("week-all", "copy", False),
    ]
    assert (storm["first"], storm["firstBecause"]) == (None, None)
    assert printed.splitlines()[:5] == [
        "Found 2 stories among 8 articles",
        "  1 duplicate within an outlet",
        "  5 copies between outlets, 2 without credit",
        "  1 story where nothing tells who was first",
        "  1 article with no sure date",
    ]


@pytest.mark.parametrize("format", ["jsonl", "parquet"])
def test_unique_keeps_one_article_of_each_story_and_all_the_others_whole(format):
    stories("run", "--unique", "--format", format)

    kept = [one for some in parts_of(["out"]) for one in articles_in(some)]
    assert sorted(kept, key=CORPUS.index) == [CORPUS[0], CORPUS[4], CORPUS[7]]


def test_the_edge_list_goes_into_the_graph():
    stories("run")

    assert newsprep("graph", "out/copies.csv", "-o", "graph").exit_code == 0
    with Path("graph/links.csv").open() as file:
        links = sorted(map(tuple, csv.reader(file)))
    assert links == [
        ("post.example", "wire.example", "1"),
        ("source", "target", "weight"),
        ("star.example", "wire.example", "1"),
        ("week.example", "wire.example", "1"),
    ]


@pytest.mark.parametrize(
    "where", ["small tasks", "workers", pytest.param("Flink", marks=pytest.mark.slow)]
)
def test_any_order_and_any_runner_give_the_same_files(where, request, monkeypatch):
    stories("run", "--unique", "--workers", 1, out="plain")
    write_run(Path("other"), CORPUS[::-1], files=3)
    options = ["--workers", 1 + (where == "workers")]
    if where == "Flink":
        flink = request.getfixturevalue("flink_cluster")
        options = ["--flink-master", flink.master, "--worker-command", flink.worker_command]
    elif where == "small tasks":
        monkeypatch.setattr(indexing, "_BLOCK_ARTICLES", 2)
        monkeypatch.setattr(found, "_MEMBERS_A_TASK", 2)
        monkeypatch.setattr(steps, "_KEYS_A_TASK", 50)
        monkeypatch.setattr(steps, "_PAIRS_A_TASK", 20)

    stories("other", "--unique", "--parallelism", 2, *options)

    assert files("out") == files("plain")


def test_a_run_given_twice_or_copied_counts_once():
    write_run(Path("again"), CORPUS)
    stories("run", out="once")

    printed = stories("run", "./run", "again")

    assert "8 records of an article that was read already, counted once" in printed
    assert rows("out", "stories") == rows("once", "stories")


def test_the_newest_crawl_of_an_article_stands_for_it():
    old, new = (
        article("a", report(day, 9 - day), date_created=f"2024-03-0{day}") for day in (1, 2)
    )
    write_run(Path("crawls"), [new, old, article("a", None, date_created="2024-03-03")])

    stories("crawls", "--unique")

    assert [row["articleBody"] for row in rows("out", "articles")] == [new.article_body]


def test_two_articles_with_one_identifier_are_both_kept():
    write_run(Path("rows"), [article("1", FERRY, url=None), article("1", STORM, url=None)])

    stories("rows", "--unique")

    assert {row["articleBody"] for row in rows("out", "articles")} == {FERRY, STORM}


def test_articles_with_no_text_are_joined_by_their_address_alone():
    bare = [article(name, text) for name, text in (("a", None), ("b", None), ("c", ""), ("d", "?"))]
    write_run(Path("bare"), [*bare, article("a-2", None, url=f"{bare[0].url}?utm_source=feed#top")])

    printed = stories("bare")

    assert groups() == [["a", "a-2"]]
    assert "5 articles with no text, compared by address alone" in printed


def test_a_story_of_many_different_cuts_is_one_story():
    text = report("long", 30)
    cuts = [article(f"cut{n}", part(text, n % 27, n % 27 + 4), "2024-03-06") for n in range(200)]
    write_run(Path("many"), [*cuts, article("wire", text, "2024-03-05")])

    stories("many")

    assert [(len(group), group[0]) for group in groups()] == [(201, "wire")]


def test_a_run_with_no_articles_has_no_stories():
    Path("in.jsonl").write_text(json_lines([{"title": 7}]))
    newsprep("run", "in.jsonl", "-o", "none")

    assert stories("none", "--unique").startswith("Found 0 stories among 0 articles\n")
    assert (groups(), rows("out", "articles")) == ([], [])


def test_an_empty_folder_is_named_and_nothing_is_written():
    Path("empty").mkdir()

    with pytest.raises(CannotRunError, match="empty holds no finished run"):
        stories("empty")
    assert not Path("out").exists()


def test_articles_are_read_from_a_database():
    records = [raw_record(identifier=name, url=f"https://{name}.example/ferry") for name in "ab"]
    Path("in.jsonl").write_text(json_lines(records))
    newsprep("run", "in.jsonl", "-o", "stored", "--database", "news.sqlite")

    stories("news.sqlite", "--database", "news.sqlite")

    assert groups() == [["a", "b"]]


def test_a_second_run_replaces_the_first_and_leaves_no_work_folder():
    stories("run", "--unique")
    Path("out/notes.txt").write_text("mine")

    stories("run")

    listed = json.loads(Path("out/stories-summary.json").read_text())["files"]
    assert set(files("out")) == {*listed, "stories-summary.json", "notes.txt"}
    assert "articles-00000.jsonl" not in listed


@pytest.mark.parametrize(
    ("arguments", "out", "cause"),
    [
        (["run", "--unique"], "run", "would be mixed with the articles of --unique"),
        (["run"], "mine", "copies.csv would be replaced"),
        (["kept"], "kept", "is also an input"),
    ],
)
def test_files_that_it_did_not_write_or_is_reading_stay(arguments, out, cause):
    Path("mine").mkdir()
    Path("mine/copies.csv").write_text("mine")
    if out == "kept":
        stories("run", "--unique", out="kept")
    before = files(out)

    with pytest.raises(CannotRunError, match=cause):
        stories(*arguments, out=out)
    assert files(out) == before


def test_a_damaged_file_is_named_and_the_last_result_stays():
    stories("run")
    before = files("out")
    Path("run/articles-00001.jsonl").write_bytes(msgspec.json.encode(CORPUS[0])[:-9])

    with pytest.raises(CannotRunError, match=r"articles-00001\.jsonl, article 1"):
        stories("run")
    assert files("out") == before


def test_what_a_killed_run_has_left_is_removed():
    Path("out/.newsprep-stories/old").mkdir(parents=True)
    Path("out/.newsprep-stories/old/articles-0-0").write_text("{}")

    stories("run")

    assert not Path("out/.newsprep-stories").exists()


@pytest.mark.slow
@pytest.mark.parametrize("is_shared", [False, True], ids=["work here", "work there too"])
def test_the_output_may_be_in_an_object_store(s3, bucket, is_shared, monkeypatch):
    stories("run", "--unique")
    work_folder = work.work_folder
    monkeypatch.setattr(work, "work_folder", lambda out, **_: work_folder(out, is_shared))

    stories("run", "--unique", out=f"s3://{bucket}/out")

    keys = [one["Key"] for one in s3.list_objects_v2(Bucket=bucket)["Contents"]]
    stored = {key[4:]: s3.get_object(Bucket=bucket, Key=key)["Body"].read() for key in keys}
    assert stored == files("out")


def test_a_run_that_found_one_story_can_be_repeated():
    write_run(Path("one"), CORPUS[:2])

    assert stories("one") == stories("one")
