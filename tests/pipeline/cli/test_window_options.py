import click
import pytest
from click.testing import CliRunner

from pipeline.cli.kafka_options import kafka_options
from pipeline.cli.sink_options import stream_sink_options
from pipeline.cli.window_options import window_options
from pipeline.stream.stories.window import Window
from tests.commands import newsprep


def parsed(*arguments, env=None):
    @click.command()
    @kafka_options
    @stream_sink_options
    @window_options
    def command(kafka, destination, window):
        return kafka.topics[4:], window

    return CliRunner().invoke(command, arguments, env=env, standalone_mode=False).return_value


def test_the_topic_follows_the_output_topic_and_the_window_the_articles_database():
    url = "postgresql://127.0.0.1/news"
    assert parsed("--stories") == (("input_preprocessed_stories",), Window(None, 7, 10_000_000))
    assert parsed("--stories", "--output-topic=clean", f"--database={url}") == (
        ("clean_stories",),
        Window(url),
    )


def test_each_can_be_named_and_a_files_path_is_made_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    options = ["--stories-topic=copies", "--stories-days=0.5", "--stories-max-articles=9"]
    options += ["--stories-database=window.sqlite", "--database=articles.sqlite"]
    window = Window(str(tmp_path / "window.sqlite"), 0.5, 9)
    assert parsed("--stories", *options) == (("copies",), window)


def test_a_variable_alone_turns_nothing_on():
    assert parsed(env={"NEWSPREP_STORIES_DAYS": "3"}) == ((), None)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (["--stories-days=3"], "--stories-days needs --stories"),
        (["--stories", "--stories-days=nan"], "--stories-days must be a number"),
        (["--stories", "--stories-topic=input_preprocessed"], "reports need a topic of their own"),
        (
            ["--stories", "--flink-master=0.0.0.0:1"],
            "on a cluster, --stories needs a database that all task managers reach",
        ),
    ],
)
def test_wrong_usage(arguments, error):
    done = newsprep("stream", "--broker=127.0.0.1:1", *arguments)
    assert (done.exit_code, f"Error: {error}" in done.stderr) == (2, True)
