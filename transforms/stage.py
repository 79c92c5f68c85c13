"""A stage, and the one wrapper that gives every stage retries, deadlines and counters."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

import msgspec

from side_inputs.publishers.listing import PublisherList
from transforms.record import BadRecordError, Record
from transforms.runtime.beam_import import Metrics, beam
from transforms.runtime.coder import register_record_coder
from transforms.runtime.counters import COUNTER_NAMESPACE
from transforms.runtime.deadline import Overdue, within
from transforms.runtime.poison.guard import worker_guard
from transforms.runtime.poison.guarded import OUT_OF_MEMORY, Failed, Result, overdue
from transforms.settings import Settings

register_record_coder()


class Context(msgspec.Struct, frozen=True):
    """What a stage knows beside the record."""

    settings: Settings = Settings()
    publishers: PublisherList = msgspec.field(default_factory=PublisherList)


class Stage(beam.PTransform):  # type: ignore[type-arg]
    """One step of the graph, from batches of records to batches of records.

    A subclass sets ``name`` and overrides ``process``, or ``process_batch`` where a model or a
    lookup gains from seeing several records at once. Every record that goes in comes out, in
    order: changed, discarded, or failed if the stage raised, overran or crashed on it.
    """

    name: ClassVar[str]
    reads_publishers: ClassVar[bool] = False  # otherwise the context's list is empty
    # Such a stage is quick, and ``process`` may run twice for a record. So a whole batch shares
    # one deadline and one entry in the journal, which would else cost more than the work.
    is_light: ClassVar[bool] = False

    def __init__(self, settings: Settings | None = None, publishers: Any = None) -> None:
        """``publishers`` is a PublisherList, or a singleton side input that holds one."""
        super().__init__()
        self.settings = settings or Settings()
        self._publishers = publishers

    def is_wanted(self) -> bool:
        """Say whether the settings call for this stage. If not, it is left out of the graph."""
        return True

    def prepare(self) -> None:
        """Check the settings and fetch what is missing, before any record is read.

        Raise CannotRunError if the stage cannot work.
        """

    def setup(self) -> None:
        """Load models, in the worker. It can run again, so load through ``once_per_process``."""

    def process(self, record: Record, context: Context) -> Record:
        """Return the record with this stage's findings."""
        raise NotImplementedError(f"{type(self).__name__} must override process or process_batch")

    def process_batch(self, records: Sequence[Record], context: Context) -> list[Record]:
        """Return one record for each. None may depend on which others share its batch."""
        return [self.process(record, context) for record in records]

    def groups(self, records: list[Record]) -> Iterable[list[Record]]:
        """Cut a batch, in order, into what ``process_batch`` is given at once."""
        if self.is_light or type(self).process_batch is not Stage.process_batch:
            return [records]
        return ([record] for record in records)

    def run(self, batch: Sequence[Record], context: Context) -> list[Record]:
        """Process the records that have no verdict yet. Nothing that a stage raises gets out."""
        undecided = [record for record in batch if record.verdict is None]
        groups = self.groups(undecided) if undecided else ()
        done = iter([record for group in groups for record in self._attempt(group, context)])
        return [next(done) if record.verdict is None else record for record in batch]

    def try_batch(self, records: list[Record], context: Context) -> Result:
        """Return what ``process_batch`` makes of the records in time, or the cause of failure."""
        seconds = self.settings.record_timeout
        try:
            done = within(seconds, lambda: self.process_batch(records, context))
            if len(done) != len(records) or not all(isinstance(one, Record) for one in done):
                raise TypeError("a stage must return one Record for each that it is given")
        except KeyboardInterrupt:
            raise
        except Overdue:
            return overdue(seconds)
        except MemoryError:
            return OUT_OF_MEMORY
        except BadRecordError as error:
            return Failed(str(error))
        except BaseException as error:  # noqa: BLE001 - sys.exit and Rust's panics are failures too
            return Failed(f"{type(error).__name__}: {error}")
        return list(done)

    def _attempt(self, records: list[Record], context: Context) -> list[Record]:
        guard = worker_guard()
        done = (
            guard.try_batch(self, records, context) if guard else self.try_batch(records, context)
        )
        if not isinstance(done, Failed):
            return done
        if len(records) == 1:
            return [records[0].failed(self.name, done.cause)]
        return [self._attempt([record], context)[0] for record in records]

    def expand(self, batches: Any) -> Any:
        self.prepare()
        publishers = self._publishers if self.reads_publishers else None
        return batches | "Run" >> beam.ParDo(_RunStage(type(self), self.settings), publishers)


class _RunStage(beam.DoFn):
    def __init__(self, kind: type[Stage], settings: Settings) -> None:
        self._kind = kind
        self._settings = settings

    def setup(self) -> None:
        self._stage = self._kind(self._settings)
        self._stage.setup()
        if guard := worker_guard():
            guard.look_for_suspects()  # this may be the work of a worker that has just died

    def process(
        self, batch: list[Record], publishers: PublisherList | None
    ) -> Iterator[list[Record]]:
        context = Context(self._settings, publishers.current() if publishers else PublisherList())
        started = time.perf_counter()
        done = self._stage.run(batch, context)
        counts: Counter[str] = Counter(microseconds=int((time.perf_counter() - started) * 1e6))
        for before, after in zip(batch, done, strict=True):
            if before.verdict is None:
                counts["passed" if after.verdict is None else after.outcome] += 1
        for name, count in counts.items():
            Metrics.counter(COUNTER_NAMESPACE, f"{self._stage.name}_{name}").inc(count)
        yield done
