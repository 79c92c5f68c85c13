import json

import apache_beam as beam
from apache_beam.runners.portability.fn_api_runner.fn_runner import FnApiRunner
from apache_beam.testing.util import assert_that, equal_to

from pipeline.stream.stories.preparation import prepare_window
from pipeline.stream.stories.transform import ReportCopies
from pipeline.stream.stories.window import Window
from tests.transforms.stories.reports import article, report
from transforms.message import Message
from transforms.record import Record


def test_reports_are_keyed_by_the_copy_and_what_cannot_be_reported_is_a_failure(tmp_path):
    prepare_window(database := str(tmp_path / "window.sqlite"))
    text = report("ferry")
    articles = [
        article("a", text, "2024-03-05"),
        article("b", text, "2024-03-06"),
        article("long", text, "2024-03-07", url=f"https://long.example/{'x' * 2000}"),
        article("bad", "\ud800"),
    ]
    records = [Record(Message(one.identifier.encode()), one) for one in articles]

    with beam.Pipeline(FnApiRunner()) as pipeline:
        given = pipeline | beam.Create([records]) | beam.FlatMap(iter)
        split = given | ReportCopies(Window(database), "copies", 1000)
        pairs = split.pairs | beam.Map(lambda one: (one.key, json.loads(one.value)["relation"]))
        failed = split.failed | beam.Map(
            lambda one: (one.message.payload, one.verdict.stage, one.verdict.cause.split(":")[0])
        )
        assert_that(pairs, equal_to([(b"b", "copy")]), "Pairs")
        failures = [
            (b"long", "stories", "its report is too large for the topic copies"),
            (b"bad", "stories", "UnicodeEncodeError"),
        ]
        assert_that(failed, equal_to(failures), "Failures")
