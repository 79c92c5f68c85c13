import contextlib
import time

from tests.poisons import Poison, poisoned
from tests.samples import raw_record, through
from tests.stages import ChokeOnBones, ForgetToReturn, SpinOnBones
from transforms.record import Discard, Failure
from transforms.settings import Settings
from transforms.stage import Context, Stage


def batch_of(*titles):
    return [through(raw_record(title=title)) for title in titles]


def test_a_failed_batch_is_retried_so_that_only_the_bad_record_fails():
    done = ChokeOnBones().run(batch_of("Fish", "Old bones", "Chips"), Context())

    assert [(record.article.signals, record.verdict) for record in done] == [
        (("swallowed",), None),
        ((), Failure("choke", "KeyError: 'bones'")),
        (("swallowed",), None),
    ]


def test_a_record_with_a_verdict_passes_untouched():
    bones, fish = batch_of("Old bones", "Fish")

    done = ChokeOnBones().run([bones.discarded("empty"), fish], Context())

    assert [record.verdict for record in done] == [Discard("empty"), None]


def test_a_record_that_overruns_fails_and_its_neighbours_go_on():
    settings = Settings(record_timeout=0.5)

    done = SpinOnBones(settings).run(batch_of("Fish", "Old bones", "Chips"), Context(settings))

    overdue = Failure("spin", "took longer than 0.5 s (--record-timeout)")
    assert [record.verdict for record in done] == [None, overdue, None]


def test_a_light_stage_takes_a_batch_in_one_call_and_still_fails_only_the_record_that_overruns():
    sizes = []

    class Light(SpinOnBones):
        is_light = True

        def try_batch(self, records, context):
            sizes.append(len(records))
            return super().try_batch(records, context)

    done = Light(Settings(record_timeout=0.2)).run(batch_of("Fish", "Old bones", "Eel"), Context())

    assert sizes == [3, 1, 1, 1]
    assert [record.outcome for record in done] == ["articles", "failed", "articles"]


def test_a_stage_that_returns_no_record_fails_it_rather_than_losing_it():
    [done] = ForgetToReturn().run(batch_of("Fish"), Context())

    cause = "TypeError: a stage must return one Record for each that it is given"
    assert done.verdict == Failure("forget", cause)


def test_a_stage_that_calls_exit_fails_the_record():
    assert through(poisoned("quit"), Poison).verdict == Failure("poison", "SystemExit: 4")


def test_a_stage_that_swallows_its_interruption_and_returns_has_still_overrun():
    class Shrug(Stage):
        name = "shrug"

        def process(self, record, context):
            with contextlib.suppress(BaseException):
                while True:
                    time.sleep(0.01)
            return record

    [done] = Shrug(Settings(record_timeout=0.1)).run(batch_of("Fish"), Context())

    assert done.verdict == Failure("shrug", "took longer than 0.1 s (--record-timeout)")
