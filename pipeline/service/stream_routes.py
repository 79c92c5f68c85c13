"""The routes that start and stop the Kafka job, and tell its state. They block, in a thread."""

from fastapi import FastAPI, Response

from pipeline.output.dialects import Dialect, envelope
from pipeline.service.openapi import described
from pipeline.service.replies import PREFIXES, json_reply, notice
from pipeline.service.stream_job import Destination, StreamJob

_ROUTES: dict[str, Destination] = {"offline": "topic", "experimental_offline": "index"}


def add_stream_routes(app: FastAPI, job: StreamJob) -> None:
    @app.get("/v1/stream", **described("operation", "StreamStatus"))
    def stream_status() -> Response:
        """Tell the Kafka job's state, and how many messages its group has yet to commit."""
        return json_reply(job.status())

    for dialect, prefix in PREFIXES.items():
        for route, destination in _ROUTES.items():
            _add_switches(app, job, f"{prefix}/{route}", dialect, destination)
        _add_status(app, job, f"{prefix}/offline/status", dialect)


def _add_switches(
    app: FastAPI, job: StreamJob, path: str, dialect: Dialect, destination: Destination
) -> None:
    answer = "EnvelopedNotice" if dialect == "fandango" else "BareNotice"

    @app.post(
        f"{path}/start",
        description=f"Start the Kafka job, writing to the {destination}. Repeating it is harmless.",
        **described(dialect, answer, 409, 424),
    )
    def start() -> Response:
        job.start(dialect, destination)
        return json_reply(notice(path, 200, "Running"))

    @app.post(f"{path}/stop", **described(dialect, answer))
    def stop() -> Response:
        """Stop the Kafka job, whichever route started it, and answer when it has ended."""
        message = "Stopped" if job.stop() else "The service is already stopped"
        return json_reply(notice(path, 200, message))


def _add_status(app: FastAPI, job: StreamJob, path: str, dialect: Dialect) -> None:
    enveloped = dialect == "fandango"

    @app.get(path, **described(dialect, "EnvelopedStatus" if enveloped else "StreamStatus"))
    def status() -> Response:
        """The same as /v1/stream."""
        return json_reply(envelope(job.status()) if enveloped else job.status())
