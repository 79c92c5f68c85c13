"""FANDANGO's routes for one article, under a prefix and in its dialect."""

from fastapi import FastAPI, Request, Response

from pipeline.output.dialects import Dialect, article_row
from pipeline.service.annotation import annotation_message
from pipeline.service.bodies import read_body
from pipeline.service.failures import refusal_of
from pipeline.service.openapi import described, json_body
from pipeline.service.preprocessors import Preprocessors
from pipeline.service.replies import PREFIXES, json_reply, notice
from pipeline.sources.replay import replayed
from transforms.decode.names import Mapped
from transforms.message import Message
from transforms.record import Discard, Record

# FANDANGO's clients take any status but 200 in a reply's body to mean that it holds no article.
_DISCARDED = 204


def add_fandango_routes(app: FastAPI, preprocessors: Preprocessors, dialect: Dialect) -> None:
    prefix, limit = PREFIXES[dialect], preprocessors.settings.max_record_bytes
    answer = "EnvelopedAnswer" if dialect == "fandango" else "BareAnswer"

    @app.post(
        f"{prefix}/online/preprocess_article",
        **described(dialect, answer, 400, 413, 422, body=json_body("InputRecord")),
    )
    async def preprocess_article(request: Request) -> Response:
        """Return the article of one raw record, as the Kafka job writes it."""
        body = await read_body(request, limit)
        [record] = await preprocessors.process(lambda: [replayed(Message(body))], "articles")
        return _reply(request, record, dialect, preprocessors.settings.fields)

    @app.post(
        f"{prefix}/manual_annotation/preprocess_annotation",
        **described(dialect, answer, 400, 413, 422, body=json_body("Annotation")),
    )
    async def preprocess_annotation(request: Request) -> Response:
        """Return the article of a pasted title and text, with all of its images."""
        body = await read_body(request, limit)
        [record] = await preprocessors.process(lambda: [annotation_message(body)], "annotation")
        return _reply(request, record, dialect, preprocessors.settings.fields)


def _reply(request: Request, record: Record, dialect: Dialect, mapped: Mapped) -> Response:
    if refusal := refusal_of(record, mapped):
        raise refusal
    verdict, article = record.verdict, record.article
    if not isinstance(verdict, Discard):
        return json_reply(article_row(record, dialect))
    discard = {
        "identifier": article.identifier,
        "url": article.url,
        "reason": verdict.reason,
        "detail": verdict.detail,
    }
    reply = notice(request.scope["path"], _DISCARDED, f"Discarded: {verdict.reason}")
    return json_reply(reply | ({"data": discard} if dialect == "fandango" else discard))
