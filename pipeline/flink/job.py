"""Submits a pipeline to Flink, watches it, and stops it after a last checkpoint."""

import contextlib
import logging
import re
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import apache_beam as beam
import grpc
from apache_beam.options.pipeline_options import PipelineOptions

from pipeline.flink.child import root_cause
from pipeline.flink.options import Flink, pipeline_arguments
from pipeline.flink.rest import FlinkRestError
from pipeline.flink.server import JobServer
from side_inputs.errors import CannotRunError

_POLL_SECONDS = 0.25
# After a broken call, time for the JVM's log or its end to reach us, which say more.
_LOG_SECONDS = 1
# A cluster is sent 210 MB of jars, and may have to start task managers.
_START_SECONDS = 600
# Under the 30 s after which Kubernetes kills a process that it has asked to stop.
_STOP_SECONDS = 25
# A job that fails this often without one checkpoint is set up wrongly: restarts will not help.
_FAILURES_AT_START = 3
_ENDED = ("FAILED", "CANCELED", "FINISHED")
# Beam's ways of saying so.
_WORKER_GONE = (
    "CANCELLED: client cancelled",
    "call already cancelled",
    "worker does not answer",
    '"this.remoteBundle" is null',
)

log = logging.getLogger("newsprep")


@contextlib.contextmanager
def running_job(
    server: JobServer, flink: Flink, build: Callable[[beam.Pipeline], None]
) -> Iterator["FlinkJob"]:
    """Yield the job once all its tasks run, and stop it on the way out."""
    name = f"newsprep-{uuid.uuid4().hex[:8]}"
    arguments = pipeline_arguments(flink, name, server.job_endpoint, server.worker)
    job = FlinkJob(server, name, is_on_cluster=flink.master is not None)
    try:
        with _temporary_files_in(server.process.folder):
            job.submit(beam.Pipeline(options=PipelineOptions(arguments)), build)
        yield job
    finally:
        job.stop()


@contextlib.contextmanager
def _temporary_files_in(folder: Path) -> Iterator[None]:
    """Beam makes temporary folders as it submits, and never removes them."""
    before, tempfile.tempdir = tempfile.tempdir, str(folder)
    try:
        yield
    finally:
        tempfile.tempdir = before


class FlinkJob:
    """``id`` is Flink's own for the job, once Flink has it."""

    def __init__(self, server: JobServer, name: str, is_on_cluster: bool) -> None:
        self.server = server
        self.id: str | None = None
        self.restarts = 0
        self._name = name
        self._is_on_cluster = is_on_cluster
        self._result: Any = None
        self._failures: set[int] = set()
        self._has_run = False

    def submit(self, pipeline: beam.Pipeline, build: Callable[[beam.Pipeline], None]) -> None:
        try:
            build(pipeline)
            self._result = pipeline.run()
        except grpc.RpcError as error:  # it says nothing, and the JVM's log has the cause
            time.sleep(_LOG_SECONDS)
            self.server.process.check()
            trace = "\n".join(self.server.process.lines())
            raise self._error("Beam refused the job", trace) from error
        except RuntimeError as error:
            raise self._error("Beam refused the job", str(error)) from error
        self.server.process.wait_for(self._is_running, _START_SECONDS)
        self._has_run = True

    def check(self) -> None:
        """Report any restart since the last call. Raise CannotRunError if the job has ended."""
        self.server.process.check()
        # A cluster that is changing its leader does not answer, and the job lives on.
        with contextlib.suppress(FlinkRestError):
            self._report_failures()
        try:
            state = self._result.state
        except grpc.RpcError as error:
            time.sleep(_LOG_SECONDS)
            self.server.process.check()
            raise self._error("the job server does not answer", str(error)) from error
        if state in ("DONE", "FAILED", "CANCELLED"):
            self._has_run = False
            try:
                self._result.wait_until_finish()
            except (RuntimeError, grpc.RpcError) as error:
                trace = re.sub(r"^Pipeline \S+ failed in state ", "", str(error))
                raise self._error("the job has ended", trace) from error
            raise CannotRunError("the job was stopped from outside")

    def stop(self) -> None:
        """End the job. If it is healthy, what it has written is committed first."""
        with contextlib.suppress(CannotRunError):
            if self._has_run and not self._commit_last():
                log.warning("There was no last checkpoint: the next start repeats a few records.")
        if self._is_on_cluster:  # embedded Flink goes with its JVM
            self._cancel()

    def _cancel(self) -> None:
        try:
            if self._find() and self._ask("GET", "/status")["status"] not in _ENDED:
                self._ask("PATCH", "?mode=cancel")
        except FlinkRestError as error:
            log.warning("The job %s may still be running: %s", self._name, error)

    def _ask(self, method: str, path: str, body: object = None) -> Any:
        return self.server.rest.ask(method, f"/jobs/{self.id}{path}", body)

    def _error(self, what: str, trace: str) -> CannotRunError:
        return CannotRunError(f"{what}: {self._cause(trace)}")

    def _cause(self, trace: str) -> str:
        cause = root_cause(self.server.process.redact(trace).splitlines())
        if "Process died with exit code" in cause:
            return "a Python worker could not start (NEWSPREP_DEBUG=1 or Flink's log says why)"
        return "a Python worker died" if any(sign in cause for sign in _WORKER_GONE) else cause

    def _find(self) -> str | None:
        if self.id is None:
            jobs = self.server.rest.get("/jobs/overview")["jobs"]
            self.id = next((job["jid"] for job in jobs if job["name"] == self._name), None)
        return self.id

    def _is_running(self) -> bool:
        self.check()
        with contextlib.suppress(FlinkRestError):  # embedded Flink opens its port with the job
            tasks = self._ask("GET", "")["vertices"] if self._find() else []
            return bool(tasks) and all(
                one["tasks"]["RUNNING"] == one["parallelism"] for one in tasks
            )
        return False

    def _report_failures(self) -> None:
        if self.id is None:
            return
        history = self._ask("GET", "/exceptions")["exceptionHistory"]["entries"]
        known, self._failures = self._failures, {entry["timestamp"] for entry in history}
        for entry in reversed(history):
            if entry["timestamp"] in known:
                continue
            if len(history) >= _FAILURES_AT_START and not self._has_checkpoint():
                self._has_run = False
                raise self._error("the job fails each time it starts", entry["stacktrace"])
            self.restarts += 1
            if self._has_run:
                log.warning("The job restarts, after: %s", self._cause(entry["stacktrace"]))

    def _has_checkpoint(self) -> bool:
        return bool(self._ask("GET", "/checkpoints")["counts"]["completed"])

    def _commit_last(self) -> bool:
        self.server.process.check()
        deadline = time.monotonic() + _STOP_SECONDS
        try:
            # Reading ends at the savepoint, so nothing is written twice.
            trigger = self._ask("POST", "/stop", {"drain": False})
        except FlinkRestError:  # the cluster has no folder for savepoints
            trigger = self._ask("POST", "/checkpoints", {})
            return self._succeeds(f"/checkpoints/{trigger['request-id']}", deadline)
        return self._succeeds(f"/savepoints/{trigger['request-id']}", deadline)

    def _succeeds(self, operation: str, deadline: float) -> bool:
        while time.monotonic() < deadline:
            answer = self._ask("GET", operation)
            if answer["status"]["id"] == "COMPLETED":
                return not answer["operation"].get("failure-cause")
            time.sleep(_POLL_SECONDS)
        return False
