import json

from pipeline.batch.run import Batch, run_batch
from tests.samples import raw_record
from transforms import graph


def test_the_summary_says_whether_the_workers_ran_compiled(tmp_path, monkeypatch):
    (records := tmp_path / "in.jsonl").write_text(json.dumps(raw_record()))
    for ran in (True, False):
        monkeypatch.setattr(graph, "is_compiled", lambda ran=ran: ran)

        run_batch(Batch([str(records)], tmp_path / str(ran), workers=1))

        assert json.loads((tmp_path / str(ran) / "summary.json").read_text())["compiled"] is ran
