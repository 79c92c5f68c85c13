"""The service's JSON replies, and its refusals in the dialect of the route that was asked."""

from collections.abc import Mapping
from typing import Any

import msgspec
from starlette.responses import Response

from pipeline.output.dialects import Dialect, envelope
from transforms.decode.fields import encodable

PREFIXES: Mapping[Dialect, str] = {
    "fandango": "/api/preprocessing",
    "fandango-v1": "/preprocessing",
}
# What FANDANGO's upm branch puts in ``service``, by the first part of the route.
_SERVICE_NAMES = {
    "online": "Online service",
    "manual_annotation": "Manual Annotation service",
    "offline": "Offline service",
    "experimental_offline": "Experimental Offline service",
}


class RefusedError(Exception):
    """A request that cannot be served. ``details``, such as ``field``, go into the reply."""

    def __init__(self, status: int, message: str, **details: Any) -> None:
        super().__init__(message)
        self.status = status
        self.details = {name: value for name, value in details.items() if value is not None}


def json_reply(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Encode a reply as the files and topics are encoded."""
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def notice(path: str, status: int, message: str) -> dict[str, Any]:
    """Return a reply that holds no record, shaped as the clients of ``path`` expect it."""
    if path.startswith(f"{PREFIXES['fandango']}/"):
        return envelope({}, status, message)
    if path.startswith(f"{PREFIXES['fandango-v1']}/"):
        service = _SERVICE_NAMES.get(path.split("/")[2], "Pre-processing")
        return {"service": service, "status": status, "message": message}
    return {"status": status, "message": message}


def refusal_reply(
    path: str, refusal: RefusedError, headers: Mapping[str, str] | None = None
) -> Response:
    body = notice(path, refusal.status, encodable(str(refusal))) | refusal.details
    return json_reply(body, refusal.status, headers)
