import re

import pytest

from tests.commands import as_process


@pytest.mark.slow
def test_every_record_arrives_although_worker_task_manager_and_broker_are_killed():
    done = as_process(3000, module="benchmarks.faults")

    assert done.returncode == 0, done.stderr
    assert re.fullmatch(
        r"Of 3,000 records, 0 are missing. [\d,]+ came twice.", done.stdout.splitlines()[-1]
    )
