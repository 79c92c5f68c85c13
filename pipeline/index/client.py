"""The calls that Elasticsearch and OpenSearch share: look, create, count, get and bulk.

Each vendor's own client refuses or ignores the other's server, so these go through urllib3. The
index is the user's own, which is why the address rule for records' URLs does not apply.
"""

import json
from collections.abc import Sequence
from typing import Any

import urllib3

from pipeline.index.address import IndexAddress
from pipeline.index.documents import MAPPINGS, ORIGINS, keeps_origins, lacking_mappings
from side_inputs.platform.errors import CannotRunError

_CHECK_TIMEOUT = urllib3.Timeout(total=4)
_WRITE_TIMEOUT = urllib3.Timeout(connect=5, read=60)
# A longer id names no document, and the server refuses the whole request that holds it.
_MAX_ID_BYTES = 512
# No right to read, an alias of several indexes, a data stream, a closed or blocked index, and a
# mapping that asks for routing. What a write makes of these is the write's to say.
_UNREADABLE = (
    "security_exception",
    "illegal_argument_exception",
    "index_not_found_exception",
    "index_closed_exception",
    "cluster_block_exception",
    "routing_missing_exception",
)

Answer = dict[str, Any]


class IndexOutageError(CannotRunError):
    """The index takes no writes. No record is at fault, so the bundle fails and is run again."""


class BusyError(IndexOutageError):
    """An outage that may pass."""


class SearchIndex:
    """One index of a server, for one thread."""

    def __init__(self, address: IndexAddress) -> None:
        self._address = address
        self._pool = urllib3.PoolManager(retries=False)
        self.keeps_origins = False
        self._lacking: dict[str, Any] = {}

    def close(self) -> None:
        self._pool.clear()

    def check(self, timeout: urllib3.Timeout = _CHECK_TIMEOUT) -> bool:
        """Say whether the index exists. Raise IndexOutageError if the server is of no use."""
        status, answer = self._call("GET", "/_mapping", timeout=timeout)
        kind = error_type(answer)
        if status == 404 and kind == "index_not_found_exception":
            return False
        if status == 200 and _lists_mappings(answer):
            self.keeps_origins = all(keeps_origins(one["mappings"]) for one in answer.values())
            self._lacking = {}
            for one in answer.values():
                self._lacking |= lacking_mappings(one["mappings"])
            return True
        # An account that may only write is refused a look, and is still good for the job.
        if status == 403 and kind:
            return True
        raise self.outage(status, answer)

    def count(self) -> int | None:
        """Count the documents. None if the account may not search."""
        self._call("POST", "/_refresh")  # if this is refused, the count lags by a second
        status, answer = self._call("GET", "/_count")
        if status == 404 and error_type(answer) == "index_not_found_exception":
            return 0
        if status == 200 and "count" in answer:
            return None if answer.get("_shards", {}).get("failed") else int(answer["count"])
        if status == 403:
            return None
        raise self.outage(status, answer)

    def create_if_missing(self) -> None:
        if not self.check(_WRITE_TIMEOUT):
            status, answer = self._call("PUT", "", json.dumps({"mappings": MAPPINGS}).encode())
            if status != 200 and error_type(answer) != "resource_already_exists_exception":
                raise self.outage(status, answer)
            self.check(_WRITE_TIMEOUT)

    def map_new_fields(self) -> None:
        """Add what the last check found lacking. If that is refused, the server guesses."""
        if self._lacking:
            self._call("PUT", "/_mapping", json.dumps({"properties": self._lacking}).encode())

    def get(self, names: Sequence[str]) -> dict[str, Answer] | None:
        """Return by id the documents that exist, or None if the index cannot be read so."""
        ids = [name for name in names if len(name.encode()) <= _MAX_ID_BYTES]
        if not ids:
            return {}
        path = f"/_mget?_source=true&stored_fields={ORIGINS}" if self.keeps_origins else "/_mget"
        status, answer = self._call("POST", path, json.dumps({"ids": ids}).encode())
        if status == 429 or status >= 500:
            raise self.outage(status, answer)
        documents = answer.get("docs", [])
        if len(documents) != len(ids) or any(error_type(one) in _UNREADABLE for one in documents):
            return None
        if failed := next(filter(error_type, documents), None):  # a shard is not ready
            raise self.outage(503, failed)
        return {one["_id"]: one for one in documents if one["found"]}

    def bulk(self, operations: Sequence[bytes]) -> list[Answer]:
        """Send operations, given as bulk lines, and return the result of each with its status."""
        status, answer = self._call("POST", "/_bulk", b"".join(operations))
        items = answer.get("items")
        if status == 413 or error_type(answer) == "action_request_validation_exception":
            # One document, too large or with too long an id, has the whole request refused.
            half = len(operations) // 2
            if not half:
                return [answer | {"status": status}]
            return self.bulk(operations[:half]) + self.bulk(operations[half:])
        if status == 200 and isinstance(items, list) and len(items) == len(operations):
            return [result for item in items for result in item.values()]
        raise self.outage(status, answer)

    def _call(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        timeout: urllib3.Timeout = _WRITE_TIMEOUT,
    ) -> tuple[int, Answer]:
        kind = "x-ndjson" if path == "/_bulk" else "json"
        headers = {"Content-Type": f"application/{kind}", "Accept": "application/json"}
        if self._address.authorization:
            headers["Authorization"] = self._address.authorization
        url = f"{self._address}{path}"
        try:
            reply = self._pool.request(method, url, body=body, headers=headers, timeout=timeout)
        except urllib3.exceptions.HTTPError as error:
            why = getattr(error.__cause__, "strerror", None) or error.__cause__ or error
            raise BusyError(f"cannot reach the index {self._address}: {why}") from None
        try:
            answer = json.loads(reply.data)
        except ValueError:
            answer = None
        return reply.status, answer if isinstance(answer, dict) else {"error": None}

    def outage(self, status: int, answer: Answer) -> IndexOutageError:
        if status == 401:
            why = "the user or password is missing or wrong"
        elif error_type(answer) or status in (403, 429) or status >= 500:
            why = reason_of(status, answer)
        else:
            why = f"it does not answer as Elasticsearch or OpenSearch does (status {status})"
        return self.refusal(why, BusyError if status == 429 or status >= 500 else IndexOutageError)

    def refusal(
        self, why: str, kind: type[IndexOutageError] = IndexOutageError
    ) -> IndexOutageError:
        return kind(f"cannot write to the index {self._address}: {why}")


def _lists_mappings(answer: Answer) -> bool:
    return all(isinstance(index, dict) and "mappings" in index for index in answer.values())


def error_type(answer: Answer) -> str | None:
    error = answer.get("error")
    return error.get("type") if isinstance(error, dict) else None


def reason_of(status: int, answer: Answer) -> str:
    if kind := error_type(answer):
        return " ".join(f"{kind}: {answer['error'].get('reason')}".split())[:500]
    return "it is larger than the server accepts" if status == 413 else f"status {status}"
