import gzip
import json
import os
import pty
import termios
from pathlib import Path

import pytest

from tests.commands import ROOT, as_process, newsprep, rows
from tests.samples import json_lines, raw_record


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def counts(folder):
    summary = json.loads(Path(folder, "summary.json").read_text())
    return [summary[key] for key in ("read", "articles", "discarded", "failed")]


def identifiers(folder):
    return sorted(row["identifier"] for row in rows(folder, "articles"))


def run_as_process(*arguments, **options):
    return as_process("run", *arguments, **options)


def test_the_examples_run_with_no_noise():
    done = run_as_process(ROOT / "examples")

    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[1:7] == [
        "  14 articles   out/articles*.jsonl",
        "   3 discarded  out/discarded*.jsonl",
        "       1 consent",
        "       1 crawler_error",
        "       1 login",
        "   0 failed     out/failed*.jsonl",
    ]


def test_bad_lines_fail_with_cause_and_place_and_the_run_goes_on(tmp_path):
    good = json_lines([raw_record()]).encode()
    Path("in.jsonl").write_bytes(b'{"title": 1}\n' + good + b'\n{"title": "\xff"}\n')

    assert newsprep("run", "in.jsonl", "-o", "out").exit_code == 3

    assert counts("out") == [3, 1, 0, 2]
    common = {"identifier": None, "url": None, "stage": "decode"}
    assert rows("out", "failed") == [
        common
        | {
            "cause": "field 'title' must be text, not a number",
            "place": {"file": str(tmp_path / "in.jsonl"), "line": 1},
            "payload": '{"title": 1}',
        },
        common
        | {
            "cause": "invalid UTF-8 at byte 11",
            "place": {"file": str(tmp_path / "in.jsonl"), "line": 4},
            "payload": None,
            "payload_base64": "eyJ0aXRsZSI6ICL/In0=",
        },
    ]


def test_failures_replay_from_their_payload_or_else_their_place():
    bones = raw_record(identifier="bones", title="Old bones found")
    large = raw_record(identifier="large", text=raw_record()["text"] * 20)
    Path("in.jsonl").write_text(json_lines([raw_record(), bones, large]))
    strict = ("--stage", "tests.stages:ChokeOnBones", "--max-record-bytes", "2000")
    newsprep("run", "in.jsonl", "-o", "first", *strict)

    assert newsprep("run", "first/failed*.jsonl", "-o", "second").exit_code == 0
    assert identifiers("second") == ["bones", "large"]

    Path("in.jsonl").unlink()
    newsprep("run", "first/failed*.jsonl", "-o", "third")
    assert identifiers("third") == ["bones"]
    causes = [row["cause"] for row in rows("third", "failed")]
    assert causes == ["cannot replay: the file cannot be read: No such file or directory"]


def test_the_rest_of_a_cut_off_file_replays_once_the_file_is_whole():
    names = [f"{number:03}" for number in range(100)]
    content = gzip.compress(json_lines(raw_record(identifier=name) for name in names).encode())
    Path("in.jsonl.gz").write_bytes(content[:-120])
    newsprep("run", "in.jsonl.gz", "-o", "first")
    Path("in.jsonl.gz").write_bytes(content)

    newsprep("run", "first/failed*.jsonl", "-o", "second")

    assert identifiers("first")
    assert identifiers("second")
    assert identifiers("first") + identifiers("second") == names


def test_two_workers_give_the_same_records_as_one():
    Path("in.jsonl").write_text(json_lines(raw_record(identifier=f"{n:02}") for n in range(50)))
    newsprep("run", "in.jsonl", "-o", "one")

    done = run_as_process("in.jsonl", "-o", "two", "--workers", "2")

    assert (done.returncode, done.stderr) == (0, "")
    assert len(list(Path("two").glob("articles*.jsonl"))) == 2
    two = sorted(rows("two", "articles"), key=lambda row: row["identifier"])
    assert two == rows("one", "articles")


def test_standard_input_is_read_and_progress_shows_on_a_terminal():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))

    run_as_process("-", "-o", "out", input=json_lines([raw_record()]), stderr=terminal)

    os.close(terminal)
    assert b"%|" in os.read(screen, 10_000)
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "articles-00000.jsonl",
        "discarded-00000.jsonl",
        "failed-00000.jsonl",
        "summary.json",
    ]
    assert counts("out") == [1, 1, 0, 0]


def test_an_empty_file_is_a_run_of_no_records():
    Path("in.jsonl").touch()

    assert newsprep("run", "in.jsonl", "-o", "out").exit_code == 0
    assert counts("out") == [0, 0, 0, 0]


def test_a_missing_file_is_one_line_and_makes_no_folder():
    done = run_as_process("absent.jsonl", "-o", "out")

    error = "newsprep: cannot read absent.jsonl: no such file or folder\n"
    assert (done.returncode, done.stderr, Path("out").exists()) == (1, error, False)


def test_another_runs_folder_is_refused_and_left_alone():
    Path("in.jsonl").write_text(json_lines([raw_record()]))
    newsprep("run", "in.jsonl", "-o", "out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}

    done = newsprep("run", "in.jsonl", "-o", "out", "--body", "markdown")

    assert str(done.exception).startswith("out holds another run")
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


def test_a_stage_that_cannot_load_stops_the_run_with_one_line():
    Path("in.jsonl").write_text(json_lines([raw_record()]))

    done = run_as_process("in.jsonl", "--stage", "tests.pipeline.stream.command:LoseModel")

    assert (done.returncode, done.stderr.count("\n"), Path("out").exists()) == (1, 1, False)


def test_the_records_of_a_list_are_counted_and_replayed_one_by_one():
    bones = raw_record(identifier="bones", title="Old bones found", notes='"' * 450)
    Path("in.json").write_text(json.dumps({"status": "ok", "articles": [raw_record(), bones]}))
    strict = ("--stage", "tests.stages:ChokeOnBones", "--max-record-bytes", "2200")
    newsprep("run", "in.json", "-o", "first", *strict)

    newsprep("run", "first/failed*.jsonl", "-o", "second")

    assert [row["payload"] for row in rows("first", "failed")] == [None]
    assert (identifiers("first"), identifiers("second")) == (["ferry-1"], ["bones"])
