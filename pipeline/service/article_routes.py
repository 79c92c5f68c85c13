"""newsprep's own routes for articles, in the plain dialect."""

from typing import Annotated, Any

import msgspec
from fastapi import FastAPI, Query, Request, Response

from pipeline.output.dialects import article_row
from pipeline.output.rows import row_of
from pipeline.service.bodies import file_messages, listed_messages, parsed, read_body
from pipeline.service.failures import refusal_of
from pipeline.service.openapi import ANY_BODY, described, json_body
from pipeline.service.pasted import MAX_EXPLAINED, Pasted, fetched_message, read_pasted
from pipeline.service.preprocessors import Preprocessors
from pipeline.service.replies import RefusedError, json_reply
from pipeline.sources.replay import replayed
from transforms.decode.fields import encodable
from transforms.decode.names import Mapped
from transforms.message import Message
from transforms.record import Note, Record

_TAG = "articles"
_PUBLISHED_AT = Query(description="Where the body's one article was published. It is not fetched.")


def add_article_routes(app: FastAPI, preprocessors: Preprocessors) -> None:
    settings = preprocessors.settings
    limit = settings.max_record_bytes

    @app.post(
        "/v1/articles", **described(_TAG, "Answers", 400, 413, 422, body=json_body("InputRecords"))
    )
    async def articles(request: Request) -> Response:
        """Return an article or a discard for one raw record, or a list of them for a list.

        A table, an archive or an MHTML file counts as a list.
        If a record of a list fails, the refusal names the first such, and `results` holds the
        answer to every record.
        """
        body = await read_body(request, limit)
        is_list = False

        def read() -> list[Message]:
            nonlocal is_list
            listed = file_messages(body, request.headers.get("content-type", ""), settings)
            listed = listed or listed_messages(body, settings.fields)
            is_list = listed is not None
            return [replayed(Message(body))] if listed is None else listed

        records = await preprocessors.process(read, "articles")
        rows = [_row(record) for record in records]
        _refuse_failures(records, settings.fields, results=rows if is_list else None)
        return json_reply(rows if is_list else rows[0])

    @app.post("/v1/explain", **described(_TAG, "Explanations", 400, 413, 422, body=ANY_BODY))
    async def explain(request: Request, url: Annotated[str, _PUBLISHED_AT] = "") -> Response:
        """Show the candidates weighed for a text, or for any file that a run reads."""
        body = await read_body(request, limit)
        content_type = request.headers.get("content-type", "")
        pasted = Pasted([])

        def read() -> list[Message]:
            nonlocal pasted
            pasted = read_pasted(body, content_type, url or None, settings)
            return pasted.messages[:MAX_EXPLAINED]

        records = await preprocessors.process(read, "explanation")
        more = len(pasted.messages) > MAX_EXPLAINED
        return _explained(list(map(pasted.credited, records)), more, settings.fields)

    @app.post(
        "/v1/explain-url",
        **described(_TAG, "Explanations", 400, 413, 422, body=json_body("Address")),
    )
    async def explain_url(request: Request) -> Response:
        """Fetch a page or a PDF from a public address, and show the candidates weighed."""
        body = await read_body(request, limit)
        message = await preprocessors.wait_for(lambda: fetched_message(_url_in(body), settings))
        records = await preprocessors.process(lambda: [message], "explanation")
        return _explained(records, more=False, mapped=settings.fields)


def _url_in(body: bytes) -> str:
    value = parsed(body)
    url = value.get("url") if isinstance(value, dict) else None
    if not isinstance(url, str):
        raise RefusedError(422, "field 'url' must be text", field="url")
    return encodable(url)


def _row(record: Record) -> dict[str, Any]:
    """The row that a run writes, less a failure's payload, which the client has."""
    row = row_of(record)
    return {name: value for name, value in row.items() if not name.startswith("payload")}


def _explained(records: list[Record], more: bool, mapped: Mapped) -> Response:
    results = [
        {
            "outcome": record.outcome,
            "article": article_row(record),
            "verdict": None if record.verdict is None else _row(record),
            "notes": msgspec.to_builtins([*record.notes, *_doubts(record)]),
        }
        for record in records
    ]
    _refuse_failures(records, mapped, results=results, more=more)
    return json_reply({"results": results, "more": more})


def _doubts(record: Record) -> list[Note]:
    hint, date = record.message.hint, record.article.date_published
    return [Note("datePublished", date or "", "crawler", hint)] if hint else []


def _refuse_failures(records: list[Record], mapped: Mapped, **details: Any) -> None:
    for record in records:
        if refusal := refusal_of(record, mapped):
            raise RefusedError(refusal.status, str(refusal), **refusal.details, **details)
