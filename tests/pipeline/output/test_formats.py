import csv
import io

import duckdb
import pandas
import pytest
from hypothesis import given, strategies

from pipeline.output.formats import open_writer
from pipeline.output.spreadsheet import MAX_CELL_LENGTH, guarded, unguarded
from pipeline.output.stored import article_files, read_articles
from tests.commands import ROOT, newsprep
from tests.samples import raw_record
from transforms.chain import preprocess


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    for name in ("jsonl", "parquet", "csv"):
        newsprep("run", ROOT / "examples", "-o", folder / name, "--format", name)
    return folder


def stored(folder):
    return [article for path in article_files([folder]) for article in read_articles(path)]


def sheet_of(**fields):
    file = io.BytesIO()
    writer = open_writer("csv", file)
    writer.write(preprocess(raw_record()).with_article(**fields))
    writer.close()
    return file.getvalue()


def cells_of(content):
    (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    return row


def test_every_format_holds_the_same_articles(runs):
    assert len(stored(runs / "jsonl")) == 14
    assert stored(runs / "parquet") == stored(runs / "csv") == stored(runs / "jsonl")


def test_duckdb_and_pandas_read_the_parquet(runs):
    expected = [
        (one.identifier, list(one.authors), one.evidence["language"].source)
        for one in stored(runs / "jsonl")
    ]
    query = "SELECT identifier, authors, evidence['language'].source FROM read_parquet(?)"

    by_duckdb = duckdb.execute(query, [f"{runs}/parquet/articles*.parquet"]).fetchall()
    frame = pandas.read_parquet(article_files([runs / "parquet"]))

    assert by_duckdb == expected
    assert [
        (row.identifier, list(row.authors), dict(row.evidence)["language"]["source"])
        for row in frame.itertuples()
    ] == expected


@pytest.mark.parametrize("format", ["parquet", "csv"])
@pytest.mark.parametrize("dialect", ["fandango", "fandango-v1"])
def test_a_table_takes_any_dialect(format, dialect, tmp_path):
    with (tmp_path / f"articles-00000.{format}").open("wb") as file:
        writer = open_writer(format, file, dialect)
        writer.write(preprocess(raw_record(authors=["Zoë Brandt"])))
        writer.close()

    assert [(one.identifier, one.authors) for one in stored(tmp_path)] == [
        ("ferry-1", ("Zoë Brandt",))
    ]


def test_a_run_with_no_articles_leaves_a_parquet_file_with_its_columns(tmp_path):
    (tmp_path / "in.jsonl").touch()
    newsprep("run", tmp_path / "in.jsonl", "-o", tmp_path / "out", "--format", "parquet")

    frame = pandas.read_parquet(tmp_path / "out" / "articles-00000.parquet")

    assert (len(frame), frame.columns[0]) == (0, "identifier")


def test_csv_is_marked_as_utf8_for_excel():
    content = sheet_of(headline="Fähre fährt")

    assert (content[:3], cells_of(content)["headline"]) == (b"\xef\xbb\xbf", "Fähre fährt")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=SUM(A1)", "'=SUM(A1)"),
        ("+49 30", "'+49 30"),
        ("-1+1", "'-1+1"),
        ("@home", "'@home"),
        (" =1", "' =1"),
        ("\t=1", "'\t=1"),
        ("Fares;=1+1", "Fares;'=1+1"),
        ("Fares\n- and more", "Fares\n- and more"),
    ],
)
def test_no_cell_runs_as_a_formula(text, cell):
    assert cells_of(sheet_of(headline=text))["headline"] == cell


@given(strategies.text("'=+-@ ;\n\r\ta(\"|!"))
def test_guarded_text_reads_back_as_it_was(text):
    assert unguarded(guarded(text)) == text


def test_a_body_too_long_for_one_cell_runs_on(tmp_path):
    body = "Ship 🚢 ahoy. " * 6000
    (tmp_path / "articles-00000.csv").write_bytes(content := sheet_of(article_body=body))

    lengths = [len(cell.encode("utf-16-le")) // 2 for cell in cells_of(content).values()]

    assert max(lengths) <= MAX_CELL_LENGTH
    assert stored(tmp_path)[0].article_body == body
