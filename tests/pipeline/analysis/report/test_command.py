"""``newsprep report``, on the folders that real runs leave."""

import json
import shutil

import pytest
from selectolax.lexbor import LexborHTMLParser

from side_inputs.platform.errors import CannotRunError
from tests.commands import newsprep
from tests.samples import BODY, json_lines, raw_record

MARKUP = '<img src=x onerror="alert(1)">'
GERMAN = "Die Fähre zur Insel fährt ab Montag wieder, nachdem sie drei Monate in der Werft lag."
MATCH = (
    "The home side won the football final with a goal in extra time. "
    "Their striker scored twice, and the coach praised the team after the match."
)
RECORDS = [
    raw_record(identifier="1", date_published="2024-03-01", authors=["Anna Weber"]),
    raw_record(identifier="2", date_published="2024-03-03", title="Cup final won", text=MATCH),
    raw_record(identifier="3", url="https://www.talbote.at/faehre", title="Fähre", text=GERMAN),
    raw_record(identifier="4", url="https://hollow.example/a", title="", text=""),
]


def run(folder, *options, records=RECORDS, tail="{broken\n"):
    source = folder / "records.jsonl"
    source.write_text(json_lines(records) + tail)
    result = newsprep("run", source, "-o", folder / "out", *options)
    assert result.exit_code in (0, 3), result.output
    return folder / "out"


def report(folder, *options):
    result = newsprep("report", folder, *options)
    assert (result.exception, result.output) == (None, f"{folder / 'report.html'}\n")
    return LexborHTMLParser((folder / "report.html").read_text())


def words(node):
    return " ".join(node.text(separator=" ").split())


def lines(page, selector):
    return [words(node) for node in page.css(selector)]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return run(tmp_path_factory.mktemp("run"))


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "out")


@pytest.fixture(scope="module")
def enriched(tmp_path_factory):
    records = [*RECORDS, raw_record(identifier="5", title="Ferry </svg> fares", text=BODY)]
    folder = tmp_path_factory.mktemp("enriched")
    (folder / "labels.json").write_text(json.dumps(["football", "shipping", MARKUP]))
    return run(folder, "--topics", folder / "labels.json", "--keyphrases", records=records)


def test_the_charts_hold_what_the_run_wrote(folder):
    page = report(folder)
    assert lines(page, ".totals div") == ["Articles 3 60%", "Discarded 1 20%", "Failed 1 20%"]
    assert lines(page, "#reasons tr") == [
        "It has no text to speak of. empty For example: it has no text and no headline 1 100%"
    ]
    assert lines(page, "#failures tr") == ["decode 1 100%"]
    assert lines(page, "#languages tr") == ["en 2 67%", "de 1 33%"]
    assert lines(page, "#countries tr") == ["Austria 1 33%", "unknown 2 67%"]
    assert lines(page, "#publishers tr") == ["Islandcourier 2 67%", "Talbote 1 33%"]
    days = [node.attributes["title"] for node in page.css(".columns > div")]
    assert days == ["2024-03-01: 1", "2024-03-02: 0", "2024-03-03: 1"]
    assert lines(page, "#timeline .note") == ["Not shown: 1 with no date."]
    assert "country 33% suffix 33%" in lines(page, "#fields tr")
    worst = ["hollow.example 1 100% 1 empty", "talbote.at 1 100% 1 no date"]
    assert lines(page, "#sites tbody tr") == worst
    assert {"decode", "authors", "dates"} <= set(lines(page, "#stages th"))
    assert page.css("#map, #topics, #keyphrases, #outcomes .note") == []


@pytest.mark.parametrize("form", ["parquet", "csv"])
def test_every_format_gives_the_same_charts(folder, tmp_path_factory, form):
    other = run(tmp_path_factory.mktemp(form), "--format", form)
    charts = "section:not(#stages, #causes)"
    assert lines(report(other), charts) == lines(report(folder), charts)


def test_articles_in_a_database_give_the_same_charts(folder, tmp_path_factory, database_url):
    other = run(tmp_path_factory.mktemp("stored"), "--database", database_url)
    page = report(other, "--database", database_url)
    charts = "section:not(#stages, #causes, #outcomes)"
    assert lines(page, charts) == lines(report(folder), charts)
    assert lines(page, "#outcomes .note") == [
        "The charts show all 3 articles of the run's database."
    ]


def test_articles_out_of_reach_are_counted_and_said_to_be_elsewhere(tmp_path):
    folder = run(tmp_path, "--database", tmp_path / "news.db")
    (tmp_path / "news.db").unlink()
    page = report(folder)
    assert lines(page, ".totals div")[0] == "Articles 3 60%"
    assert "news.db, which is gone" in lines(page, "#outcomes .note")[0]


def test_a_run_of_nothing_has_a_report(tmp_path):
    page = report(run(tmp_path, records=[], tail=""))
    assert lines(page, ".totals div") == ["Articles 0 0%", "Discarded 0 0%", "Failed 0 0%"]


def test_a_folder_without_a_summary_is_counted_from_its_files(folder):
    (folder / "summary.json").unlink()
    page = report(folder)
    assert lines(page, ".totals div") == ["Articles 3 60%", "Discarded 1 20%", "Failed 1 20%"]
    assert page.css("#stages") == []


def test_topics_and_keyphrases_are_charted_and_mapped(enriched):
    page = report(enriched)
    assert lines(page, "#topics tr") == ["shipping 2 50%", "football 1 25%", "none 1 25%"]
    assert "island ferry" in map(str.lower, lines(page, "#keyphrases th"))
    assert sorted(lines(page, "#map .desktop text")) == [MARKUP, "football", "shipping"]
    # The German article is not on the map of an English model.
    assert len(page.css("#map circle")) == 3
    assert page.css("img, script") == []


def test_a_model_that_is_gone_costs_only_the_map(enriched, tmp_path):
    folder = shutil.copytree(enriched, tmp_path / "out")
    summary = json.loads((folder / "summary.json").read_text())
    summary["settings"]["topic_model"] = str(tmp_path / "gone")
    (folder / "summary.json").write_text(json.dumps(summary))
    page = report(folder)
    assert lines(page, "#outcomes .note")[-1].startswith("The map of topics is left out: ")
    assert len(page.css("#topics")) == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("summary.json", "{", "cannot read .*summary.json"),
        ("summary.json", '{"format_version": 99}', "written by a later newsprep"),
        ("discarded-00000.jsonl", '\n{"url": null}', "discarded-00000.jsonl, line 2: .*reason"),
    ],
)
def test_a_damaged_file_is_named(folder, name, content, message):
    (folder / name).write_text(content)
    with pytest.raises(CannotRunError, match=message):
        raise newsprep("report", folder).exception


def test_a_folder_that_holds_no_run_is_refused(tmp_path):
    with pytest.raises(CannotRunError, match="holds no finished run"):
        raise newsprep("report", tmp_path).exception


@pytest.mark.slow
@pytest.mark.parametrize("width", [375, 1280])
def test_the_page_needs_nothing_else_and_fits_the_screen(enriched, tmp_path, browser, width):
    path = tmp_path / "elsewhere.html"
    assert newsprep("report", enriched, "-o", path).exit_code == 0
    page = browser.new_page(viewport={"width": width, "height": 800})
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda line: events.append(line.text))
    page.goto(path.as_uri())
    assert events == [path.as_uri()]
    assert page.locator("#languages .bar").first.bounding_box()["width"] > 10
    assert page.evaluate("document.documentElement.scrollWidth") == width
    heights = [one.bounding_box()["height"] for one in page.locator("#map text:visible").all()]
    assert (len(heights), min(heights) >= 12) == (3, True)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download topics-by-month.csv").press("Enter")
    table = tmp_path / "elsewhere-tables" / "topics-by-month.csv"
    assert download.value.path().read_bytes() == table.read_bytes()


def test_the_worst_sites_count_articles_that_went_to_a_database(tmp_path):
    def story(site, number, **fields):
        url = f"https://{site}.example/{number}"
        return raw_record(identifier=url, url=url, date_published="2024-03-01") | fields

    records = [story("sound", n) for n in range(20)] + [story("broken", 0)]
    records += [story("sound", n, title="", text="") for n in (20, 21)]
    records += [story("broken", 1, title=7), story("broken", 2, identifier="x" * 3000)]

    page = report(run(tmp_path, "--database", tmp_path / "a.sqlite", records=records))

    assert lines(page, "#sites tr")[1:] == [
        "broken.example 3 67% 2 failed",
        "sound.example 22 9% 2 empty",
    ]
