import json
from pathlib import Path

import pytest

from tests.commands import newsprep
from tests.pipeline.batch.test_resume import results, stopped  # noqa: F401 - a fixture

WORK = Path("out/.newsprep-work")


@pytest.fixture
def released(stopped):  # noqa: F811
    """The same run, with its plan as release 0.1.0 wrote it."""
    plan = json.loads((WORK / "plan.json").read_text())
    for name in ("fields", "site_rules", "entities", "code_of_stages", "model_files"):
        del plan["choices"][name]
    plan["choices"]["version"] = "0.1.0"
    (WORK / "plan.json").write_text(json.dumps(plan))
    return stopped


def test_a_run_that_the_release_left_unfinished_resumes(released, caplog):
    other = newsprep(*released, "--field", "title=")
    newsprep(*released)
    newsprep(*released, "-o", "unbroken")

    assert "it has other settings (fields)" in str(other.exception)
    assert "newsprep 0.1.0 began this run. The 10 records" in caplog.text
    assert results("out") == results("unbroken")


def test_it_does_not_if_its_shards_held_other_records(released):
    mark = json.loads((WORK / "0.mark").read_text())
    mark["counts"]["read"] += 1
    (WORK / "0.mark").write_text(json.dumps(mark))

    assert "started by another version" in str(newsprep(*released).exception)
