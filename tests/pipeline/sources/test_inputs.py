import shutil

import pytest

from pipeline.sources.inputs import messages_in
from pipeline.sources.listing import list_inputs
from side_inputs.platform.errors import CannotRunError
from tests.commands import ROOT


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return [str(folder / name) for name in names]


def test_a_folder_gives_its_documents_but_not_a_pages_assets_or_a_run(tmp_path):
    wanted = make(tmp_path, "a.HTML", "b[1].jsonl.gz", "deep/c.warc.gz", "deep/d.pdf")
    make(tmp_path, "a_files/advert.html", "._a.html", "notes.txt")
    shutil.copytree(ROOT / "tests/stored/v1/jsonl", tmp_path / "out")
    (tmp_path / "again").symlink_to(tmp_path / "deep")

    files, left_out = list_inputs([tmp_path, wanted[1], tmp_path / "**/*.pdf"])

    assert [file.path for file in files] == wanted
    results = ("articles-00000.jsonl", "failed-00000.jsonl", "summary.json")
    assert left_out == {
        "hidden": [f"{tmp_path}/._a.html"],
        "parts of a saved page": [f"{tmp_path}/a_files"],
        "links to folders": [f"{tmp_path}/again"],
        "other formats": [f"{tmp_path}/notes.txt"],
        "newsprep's own results": [f"{tmp_path}/out/{name}" for name in results],
    }


def test_the_users_files_are_read_beside_a_run_and_under_names_like_a_runs(tmp_path):
    shutil.copytree(ROOT / "tests/stored/v1/crawl", tmp_path / "crawl")
    wanted = make(tmp_path, "crawl/articles.json", "crawl/report.html")
    wanted += map(str, tmp_path.glob("crawl/warc/*"))
    names = ("articles-00000.jsonl", "articles.json", "links/a.jsonl", "summary.json")
    wanted += make(tmp_path, *(f"week/{name}" for name in names))
    make(tmp_path, "week/catalog.sqlite")
    (tmp_path / "week/summary.json").write_text('{"crawled": 2}')

    assert [file.path for file in list_inputs([tmp_path]).files] == wanted


def test_a_folder_gives_its_tables_and_archives(tmp_path):
    names = "a.csv b.TSV.gz c.parquet d.xlsx e.zip f.tar.zst g.wacz h.mhtml i.arc.gz j.warc.wet.gz"
    wanted = make(tmp_path, *names.split())
    make(tmp_path, "~$d.xlsx", "_SUCCESS")

    assert [file.path for file in list_inputs([tmp_path]).files] == wanted


@pytest.mark.parametrize("pattern", [".", "**/*.csv", "**", "*", "{}/**/*.*"])
def test_no_results_are_read_by_surprise(pattern, tmp_path, monkeypatch):
    for name in ("csv", "parquet", "graph", "stream-csv", "stream-jsonl"):
        shutil.copytree(ROOT / "tests/stored/v1" / name, tmp_path / name)
    make(tmp_path, "stopped/.newsprep-work/0.mark", "stopped/articles-00000.csv")
    make(tmp_path, "told/stories-summary.json", "told/copies.csv", "told/articles-00000.csv")
    wanted = make(tmp_path, "csv/mine.csv", "export.csv")
    monkeypatch.chdir(tmp_path)

    files = list_inputs([pattern.format(tmp_path)]).files

    assert sorted(file.path for file in files) == wanted


@pytest.mark.parametrize("pattern", ["out/*.csv", "*/articles*"])
def test_results_that_are_asked_for_are_read(pattern, tmp_path):
    shutil.copytree(ROOT / "tests/stored/v1/csv", tmp_path / "out")

    [file] = list_inputs([tmp_path / pattern]).files

    assert file.path == f"{tmp_path}/out/articles-00000.csv"


def test_a_folder_with_nothing_to_read_is_an_error(tmp_path):
    make(tmp_path, "notes.txt")

    with pytest.raises(CannotRunError, match=r"holds no JSON, CSV, .* or tar file"):
        list_inputs([tmp_path])


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("index.php", b"\n<!DOCTYPE html><p>", "html"),
        ("page", "<html>".encode("utf-16"), "html"),
        ("paper.html", b"%PDF-1.7", "pdf"),
        ("fragment.html", b"Just <b>text</b>", "html"),
    ],
)
def test_content_tells_the_format_before_the_name(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)

    [message] = messages_in([tmp_path / name])

    assert (message.payload, message.capture.kind) == (content, kind)
