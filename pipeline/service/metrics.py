"""What Prometheus is told."""

import time
from collections.abc import Iterable
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pipeline.service.stream_job import State, StreamStatus
from transforms.record import Discard, Failure, Outcome, Record

# From a raw record to a page with lookups at its deadline.
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    """Every label has a fixed set of values, so no client can make the series grow."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> Counter:
            return Counter(f"newsprep_{name}", meaning, labels, registry=registry)

        self._requests = counter("requests", "Requests answered.", "route", "status")
        self._records = counter("records", "Records processed for requests.", "outcome")
        self._discards = counter("discards", "Records discarded.", "reason")
        self._failures = counter("failures", "Records that failed.", "stage")
        self._seconds = Histogram(
            "newsprep_request_seconds",
            "Time to answer a request.",
            ["route"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._state = Gauge(
            "newsprep_stream_state", "1 for the Kafka job's state.", ["state"], registry=registry
        )
        self._lag = Gauge(
            "newsprep_stream_lag", "Messages not yet committed, or NaN.", registry=registry
        )
        for outcome in get_args(Outcome):
            self._records.labels(outcome)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, str(status)).inc()
        self._seconds.labels(route).observe(seconds)

    def count_records(self, records: Iterable[Record]) -> None:
        for record in records:
            self._records.labels(record.outcome).inc()
            if isinstance(record.verdict, Discard):
                self._discards.labels(record.verdict.reason).inc()
            elif isinstance(record.verdict, Failure):
                self._failures.labels(record.verdict.stage).inc()

    def show_stream(self, status: StreamStatus) -> None:
        for state in get_args(State):
            self._state.labels(state).set(state == status.state)
        self._lag.set(float("nan") if status.lag is None else status.lag)


class CountRequests:
    """Counts each reply under its route, or under ``other`` if it reached none."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), 500

        async def watched(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, watched)
        finally:
            route = getattr(scope.get("route"), "path", "other")
            self._metrics.count_request(route, status, time.perf_counter() - started)
