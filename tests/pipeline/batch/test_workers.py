from pathlib import Path

import pytest

from tests.commands import as_process, by_identifier
from tests.poisons import POISON, cause_of, poisoned
from tests.samples import json_lines, raw_record

pytestmark = pytest.mark.slow


def test_records_that_hang_or_kill_a_worker_fail_alone():
    kinds = ["hang_with_gil", "oom", "segfault"]
    innocents = [raw_record(identifier=f"innocent-{number}") for number in range(6)]
    Path("in.jsonl").write_text(json_lines([*innocents[:3], *map(poisoned, kinds), *innocents[3:]]))

    done = as_process("run", "in.jsonl", "--stage", POISON, "--record-timeout", 2)

    assert done.returncode == 3
    assert [(row["identifier"], row["cause"]) for row in by_identifier("out", "failed")] == [
        (kind, cause_of(kind, 2)) for kind in kinds
    ]
    assert [row["identifier"] for row in by_identifier("out")] == [
        row["identifier"] for row in innocents
    ]


def test_workers_that_die_of_no_record_stop_the_run():
    Path("in.jsonl").write_text(json_lines([raw_record()]))

    done = as_process("run", "in.jsonl", "--stage", "tests.stages:DieInSetUp")

    assert (done.returncode, Path("out").exists()) == (1, False)
    assert done.stderr.splitlines()[-1].startswith("newsprep: workers keep dying (exit code 9)")
