"""The OpenAPI document.

Bodies are read by the decode stage and written by the dialects, not by pydantic, so that the
service gives what a run gives. Their schemas stand in ``data/schemas.yaml``.
"""

import functools
from pathlib import Path
from typing import Any, get_args

import msgspec
from fastapi import FastAPI, Response

from pipeline.service.stream_job import StreamStatus
from transforms.article import Article
from transforms.message import Place
from transforms.record import Note, Outcome, Reason

_REFERENCE = "#/components/schemas/{name}"
_MEANINGS = {
    400: "The JSON is malformed.",
    401: "The key is missing or wrong.",
    403: "The service has no key, and the request came from another site's page.",
    409: "The Kafka job is running with another dialect or destination.",
    413: "The body is over the size limit.",
    422: "The record cannot be used. `field` names a wrong field.",
    424: "Kafka or the search index is not set, or cannot be reached.",
    503: "The models are still loading.",
}
_KEY_SCHEME = {"type": "apiKey", "in": "header", "name": "api_key"}

ANY_BODY = {
    "text/plain": {"schema": {}, "example": "Ferry returns\nThe ferry will sail again on Monday."},
    "text/html": {"schema": {}, "example": "<h1>Ferry returns</h1><p>It sails on Monday.</p>"},
    "application/octet-stream": {"schema": {"format": "binary"}},
}


def json_body(schema: str) -> dict[str, Any]:
    """Describe JSON content by the name of its schema."""
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(name=schema)}}}


def described(
    tag: str,
    answer: str | None,
    *refusals: int,
    body: dict[str, Any] | None = None,
    is_open: bool = False,
) -> dict[str, Any]:
    """Return the arguments that document a route. With no ``answer`` schema it answers in text."""
    content = json_body(answer) if answer else {"text/plain": {"schema": {"type": "string"}}}
    responses = {200: {"description": "The answer.", "content": content}}
    for status in sorted({*refusals, 403} if is_open else {*refusals, 401, 403}):
        responses[status] = {"description": _MEANINGS[status], "content": json_body("Refusal")}
    extra: dict[str, Any] = {"security": []} if is_open else {}
    if body:
        extra["requestBody"] = {"required": True, "content": body}
    return {
        "tags": [tag],
        "responses": responses,
        "openapi_extra": extra,
        "response_class": Response,
    }


def complete_document(app: FastAPI, needs_key: bool) -> None:
    """Have the app add the schemas and the key to its document, when that is first asked for."""
    of_routes = app.openapi

    @functools.cache
    def document() -> dict[str, Any]:
        components = {"schemas": _schemas()}
        if not needs_key:
            return of_routes() | {"components": components}
        components["securitySchemes"] = {"api_key": _KEY_SCHEME}
        return of_routes() | {"components": components, "security": [{"api_key": []}]}

    app.openapi = document  # type: ignore[method-assign]


def _schemas() -> dict[str, Any]:
    _, derived = msgspec.json.schema_components(
        [Article, Note, Place, StreamStatus], ref_template=_REFERENCE
    )
    for name in ("Article", "Note", "StreamStatus"):  # a default is for making one, not reading it
        derived[name]["required"] = list(derived[name]["properties"])
    written = msgspec.yaml.decode((Path(__file__).parent / "data" / "schemas.yaml").read_bytes())
    choices = {"Reason": get_args(Reason), "Outcome": get_args(Outcome)}
    listed = {name: {"type": "string", "enum": list(values)} for name, values in choices.items()}
    return dict(sorted((derived | written | listed).items()))
