"""``newsprep stream --stories`` on a real broker and real Flink, with the default window."""

import signal

import pytest

from pipeline.sources.kafka.connection import consumer_lag
from pipeline.stream.stories.tables import STATE
from tests.pipeline.stream.broker import fresh_kafka, received, send, wait_until
from tests.pipeline.stream.command import Stream, arguments_for
from tests.pipeline.stream.stories.windows import execute
from tests.transforms.stories.reports import report

pytestmark = pytest.mark.slow


def record(name):
    """The name is an outlet's, a hyphen, and a story's."""
    outlet, story = name.split("-")
    url = f"https://{outlet}.example/news/{story}-101"
    return {"identifier": name, "url": url, "title": f"On the {story}", "text": report(story)}


def test_a_copy_is_reported_though_the_job_is_killed_after_its_original(broker, tmp_path):
    kafka = fresh_kafka(broker)
    topic = f"{kafka.output_topic}_stories"

    def start(name, parallelism):
        (tmp_path / name).mkdir()
        options = ["--stories", "--dialect=fandango", "--checkpoint-interval=1"]
        options += [f"--parallelism={parallelism}"]
        env = {"XDG_STATE_HOME": str(tmp_path / "state")}
        return Stream(tmp_path / name, *arguments_for(kafka), *options, env=env)

    def sources():
        return {key: row["source"]["identifier"] for key, row in received(kafka, topic)}

    with start("first", 2) as stream:
        stream.wait_for_line("Running from")
        send(kafka, [record("wire-ferry"), record("wire-bridge")], partition=0)
        stream.wait_for(lambda: consumer_lag(kafka) == 0)  # so neither is read again

        stream.family("pipeline.runners.flink.worker")[0].kill()
        send(kafka, [record("post-ferry"), record("post-storm")], partition=1)
        send(kafka, [record("wire-ferry"), record("echo-storm")], partition=0)
        stream.wait_for(lambda: len(sources()) >= 2)
        stream.wait_for(lambda: consumer_lag(kafka) == 0)
        assert stream.end_with(signal.SIGKILL) == -signal.SIGKILL
        wait_until(lambda: not stream.leftovers())

    send(kafka, [record("post-bridge")])
    with start("second", 1) as stream:
        stream.wait_for(lambda: "post-bridge" in sources())
        (file,) = tmp_path.glob("state/newsprep/stories/*.sqlite")
        assert stream.lines()[0] == (
            f"Copies are reported on {topic}. The window has 5 articles, in {file}."
        )
        assert received(kafka, kafka.failed_topic) == []

        execute(str(file), STATE.delete())
        send(kafka, [record("echo-bridge")])
        ((key, failure),) = stream.wait_for(lambda: received(kafka, kafka.failed_topic))
        assert (key, failure["stage"]) == ("echo-bridge", "stories")
        stream.wait_for(lambda: "echo-bridge" in dict(received(kafka, kafka.output_topic)))

    storm = {"post-storm": "echo-storm"}, {"echo-storm": "post-storm"}
    copies = {"post-ferry": "wire-ferry", "post-bridge": "wire-bridge"}
    assert sources() in [copies | one for one in storm]
