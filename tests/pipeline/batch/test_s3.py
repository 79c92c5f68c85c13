import gzip
import json
from pathlib import Path

import pytest

from pipeline.batch import lease
from pipeline.batch.folder import RunFolder
from pipeline.output.stored import article_files, read_articles
from pipeline.sources.listing import list_inputs
from side_inputs.platform.storage.paths import read_if_there
from tests.commands import newsprep
from tests.pipeline.batch.small_shards import shrink
from tests.pipeline.sources import files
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


def identifiers(folder):
    return [one.identifier for path in article_files([folder]) for one in read_articles(path)]


def test_a_file_whose_last_record_fills_a_shard_is_written(bucket, monkeypatch):
    shrink(monkeypatch.setattr, 1)
    for name in "ab":
        Path(f"{name}.json").write_text(json.dumps(raw_record(identifier=name), indent=1))
    out = f"s3://{bucket}/out[1]"

    for _ in range(2):
        assert newsprep("run", ".", "-o", out, "--overwrite").exit_code == 0
        assert identifiers(out) == ["a", "b"]


def test_tables_and_archives_are_read_from_a_bucket_that_holds_the_run(s3, bucket, tiny_shards):
    def records(prefix):
        return [raw_record(identifier=f"{prefix}{n:02}") for n in range(15)]

    objects = {
        "a.csv": files.as_csv(records("a")),
        "b.parquet": files.as_parquet(records("b")),
        "c.xlsx": files.as_excel(records("c")),
        "d.zip": files.as_zip({"d.csv": files.as_csv(records("d"))}),
    }
    for name, content in objects.items():
        s3.put_object(Bucket=bucket, Key=f"in/{name}", Body=content)
    folder = f"s3://{bucket}/in"

    assert newsprep("run", folder, "-o", f"{folder}/out", "--format", "csv").exit_code == 0

    assert identifiers(f"{folder}/out") == [f"{one}{n:02}" for one in "abcd" for n in range(15)]
    assert len(list_inputs([folder, f"{folder}/**/*.csv"]).files) == len(objects)


def test_a_glob_reaches_into_a_buckets_folders(s3, bucket):
    for key in ("in/a.jsonl", "in/deep/b.jsonl", "in/c.json"):
        s3.put_object(Bucket=bucket, Key=key, Body=b"{}")

    found = list_inputs([f"s3://{bucket}/in/**/*.jsonl", f"s3://{bucket}/in/c.json"]).files

    assert [file.path.partition("/in/")[2] for file in found] == [
        "a.jsonl",
        "deep/b.jsonl",
        "c.json",
    ]


@pytest.fixture
def _quick_leases(monkeypatch):
    monkeypatch.setattr(lease, "_RENEWAL_SECONDS", 0.2)
    Path("in.jsonl").write_text(json_lines([raw_record()]))


@pytest.mark.usefixtures("_quick_leases")
def test_a_second_run_stays_out_of_a_folder_in_a_bucket_but_a_killed_one_is_no_bar(s3, bucket):
    out = f"s3://{bucket}/out"
    with RunFolder(out).claimed(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(lease, "_RENEWALS_MISSED", 300)  # however busy the machine is
        refused = newsprep("run", "in.jsonl", "-o", out)
    s3.put_object(Bucket=bucket, Key="out/.newsprep-work/lock", Body=b"killed 7")

    assert str(refused.exception) == f"another run is writing to {out}"
    assert (newsprep("run", "in.jsonl", "-o", out).exit_code, identifiers(out)) == (0, ["ferry-1"])


@pytest.mark.usefixtures("_quick_leases")
def test_a_run_whose_folder_was_taken_over_stops_and_touches_nothing(s3, bucket, monkeypatch):
    def mark_too_late(folder, one, mark=RunFolder.mark):
        s3.put_object(Bucket=bucket, Key="out/.newsprep-work/lock", Body=b"another 1")
        mark(folder, one)

    monkeypatch.setattr(lease, "_RENEWAL_SECONDS", 600)
    monkeypatch.setattr(RunFolder, "mark", mark_too_late)

    done = newsprep("run", "in.jsonl", "-o", f"s3://{bucket}/out")

    assert str(done.exception).startswith("another run is writing to")
    keys = [one["Key"] for one in s3.list_objects_v2(Bucket=bucket)["Contents"]]
    assert "out/.newsprep-work/lock" in keys
    assert all(key.startswith("out/.newsprep-work/") for key in keys)


def test_a_lease_is_confirmed_while_it_is_being_renewed(bucket, monkeypatch):
    monkeypatch.setattr(lease, "_RENEWAL_SECONDS", 0.001)
    path = f"s3://{bucket}/lock"

    with lease.Lease(path, "out") as held:
        for _ in range(50):
            held.confirm()

    assert read_if_there(path) is None
