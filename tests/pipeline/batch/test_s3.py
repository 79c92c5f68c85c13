import gzip
from pathlib import Path

import pytest

from pipeline.batch.folder import RunFolder
from pipeline.output.stored import article_files, read_articles
from tests.commands import newsprep
from tests.samples import json_lines, raw_record

pytestmark = pytest.mark.slow


def test_a_run_reads_a_bucket_stops_resumes_and_writes_there(s3, bucket, tiny_shards, monkeypatch):
    def lines(prefix):
        return json_lines(raw_record(identifier=f"{prefix}{n:02}") for n in range(15)).encode()

    def mark_once(folder, one, mark=RunFolder.mark):
        if folder.marks():
            raise OSError(5, "Input/output error")
        mark(folder, one)

    s3.put_object(Bucket=bucket, Key="in/a.jsonl", Body=lines("a"))
    s3.put_object(Bucket=bucket, Key="in/deep/b.jsonl.gz", Body=gzip.compress(lines("b"), 0))
    s3.put_object(Bucket=bucket, Key="list.csv", Body=b"domain,name\nislandcourier.example,Isle\n")
    out = f"s3://{bucket}/out"
    arguments = ["run", f"s3://{bucket}/in", "-o", out, "--format", "parquet"]
    arguments += ["--publishers", f"s3://{bucket}/list.csv"]
    with monkeypatch.context() as patch:
        patch.setattr(RunFolder, "mark", mark_once)
        assert "Input/output error" in str(newsprep(*arguments).exception)

    assert newsprep(*arguments).exit_code == 0

    articles = [article for path in article_files([out]) for article in read_articles(path)]
    assert [(one.identifier, one.publisher) for one in articles] == [
        (f"{prefix}{n:02}", "Isle") for prefix in "ab" for n in range(15)
    ]
    keys = [one["Key"] for one in s3.list_objects_v2(Bucket=bucket, Prefix="out/")["Contents"]]
    assert [key for key in keys if "articles" not in key] == [
        "out/discarded-00000.jsonl",
        "out/failed-00000.jsonl",
        "out/summary.json",
    ]
    assert newsprep("report", out, "-o", "report.html").exit_code == 0
    assert "Isle" in Path("report.html").read_text()


@pytest.mark.parametrize(
    ("path", "error"),
    [
        ("s3://no-such-bucket/in", "cannot reach s3://no-such-bucket: "),
        ("s3://{bucket}/absent", "cannot read s3://{bucket}/absent: no such file or folder"),
        ("gs://news/in", 'gs:// paths need the gcs extra: pip install "newsprep[gcs]"'),
        ("ftp://news/in", "ftp:// paths are not supported"),
    ],
)
def test_a_path_that_leads_nowhere_is_named(path, error, bucket):
    done = newsprep("run", path.format(bucket=bucket))

    assert str(done.exception).startswith(error.format(bucket=bucket))
