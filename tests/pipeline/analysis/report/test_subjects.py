"""Entities, verdicts and topics in the report, from a folder of made-up articles."""

import csv
import tracemalloc

import msgspec
import pytest

from pipeline.analysis.report.counts import Found, MonthlyCounts, Named
from side_inputs.platform.errors import CannotRunError
from tests.commands import newsprep
from tests.pipeline.analysis.report.test_command import MARKUP, lines, report
from transforms.article import Article, ClaimReview, Entity, Topic

FORMULA = '=HYPERLINK("https://x.example")'


def person(name, *others, count=1):
    return Entity(name, "person", (name, *others), count)


def article(date="2024-01-10", *entities, topics=(), **fields):
    found = tuple(Topic(label, 0.6) for label in topics)
    return Article(date_published=date, entities=entities, topics=found, **fields)


def stored(folder, *articles):
    (folder / "articles-00000.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(articles))
    return report(folder)


def table(folder, name):
    with (folder / "report-tables" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return [",".join(row) for row in csv.reader(file)]


def test_names_and_topics_are_counted_by_month(tmp_path):
    helen = person("Helen Marrack", "Marrack", count=3)
    dotted, plain = (Entity(name, "location", (name,), 1) for name in ("U.S.", "US"))

    page = stored(
        tmp_path,
        article("2024-01-10", helen, dotted, plain, topics=("sport", "crime")),
        article("2024-01-31T23:30:00-05:00", plain),
        article("2024-03", helen, topics=("crime",)),
        article("2024", helen),
        article(None, helen),
    )

    assert lines(page, "#person tr, #location tr") == ["Helen Marrack 4 80%", "US 2 40%"]
    assert table(tmp_path, "people")[1:] == ["Helen Marrack,4,0.8,12"]
    assert table(tmp_path, "entities-by-month")[:3] == [
        "month,type,name,articles,share,all_articles,mentions",
        "2024-01,person,Helen Marrack,1,0.5,2,3",
        "2024-03,person,Helen Marrack,1,1.0,1,3",
    ]
    assert table(tmp_path, "topics-by-month")[1:] == [
        "2024-01,crime,0,0.0,2,1",
        "2024-03,crime,1,1.0,1,1",
        "2024-01,sport,1,0.5,2,1",
        "2024-03,sport,0,0.0,1,0",
    ]
    columns = [one.attributes["title"] for one in page.css("#topics-by-month .columns > div")]
    assert columns[:3] == ["2024-01: 0 of 2", "2024-02: 0 of 0", "2024-03: 1 of 1"]
    assert lines(page, "#entities-by-month .note")[-1] == (
        "Not shown: 1 with no month in their date, 1 with no date."
    )


@pytest.mark.parametrize(
    ("rivals", "expected"),
    [
        (0, ["Helen Marrack,7", "Tom Marrack,1"]),
        (1, ["Helen Marrack,6", "Tom Marrack,2", "Marrack,1"]),
    ],
)
def test_a_surname_alone_counts_for_the_one_person_whom_others_mean(tmp_path, rivals, expected):
    articles = [article("2024", person("Helen Marrack", "Marrack"))] * 5
    articles += [article("2024", person("Tom Marrack", "Marrack"))] * rivals
    articles += [article("2024", *map(person, ("Helen Marrack", "Tom Marrack", "Marrack")))]

    stored(tmp_path, *articles, article("2024", person("Marrack")))

    assert [row.rsplit(",", 2)[0] for row in table(tmp_path, "people")[1:]] == expected


def test_verdicts_are_counted_whatever_their_case_and_stay_text(tmp_path):
    ratings = ("Mostly false", "Mostly false", "MOSTLY_FALSE.", FORMULA, MARKUP, None)
    reviews = (*(ClaimReview("c", one) for one in ratings), ClaimReview("c", None, 2.0, 5.0))

    page = stored(tmp_path, article(claim_reviews=reviews))

    assert lines(page, "#fact-checks tr")[:2] == ["Mostly false 3 43%", "2 of 5 1 14%"]
    assert page.css("img") == []
    assert table(tmp_path, "fact-checks")[1:] == [
        "Mostly false,3,0.4286,1",
        *(f"{one},1,0.1429,1" for one in ("2 of 5", MARKUP, f"'{FORMULA}", "no verdict")),
    ]


def test_an_earlier_reports_tables_go_and_the_users_files_stay(tmp_path):
    stored(tmp_path, article("2024", person("Helen Marrack")))
    own = tmp_path / "report-tables" / "places.csv"
    own.write_text("my notes")

    stored(tmp_path, article())
    assert sorted(one.name for one in own.parent.iterdir()) == ["places.csv"]

    line = msgspec.json.encode(article("2024", Entity("Oban", "location", ("Oban",), 1)))
    (tmp_path / "articles-00000.jsonl").write_bytes(line)
    with pytest.raises(CannotRunError, match=r"places\.csv is no table of a report"):
        raise newsprep("report", tmp_path).exception
    assert own.read_text() == "my notes"


def test_counts_stay_exact_while_names_do_not_pile_up_in_memory(monkeypatch):
    monkeypatch.setattr("pipeline.analysis.report.counts._WAITING_ROWS", 100)
    counts = MonthlyCounts()
    tracemalloc.start()
    for number in range(10_000):
        counts.add("person", "2024-01", [Found(f"n{number}", "N", 1), Found("h", "Helen", 2)])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert counts.most("person", 1) == [Named("h", "Helen", 10_000, 20_000)]
    assert (counts.total("person")[0], peak < 500_000) == (10_001, True)
