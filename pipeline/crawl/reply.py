"""What is asked of a server, and what it answers."""

import re
import time
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime

MAX_REDIRECTS = 10
_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_NO_DOCUMENT = re.compile(r"(?:audio|video|font|image)/|text/(?:css|calendar)|.*(?:script|/zip)$")
_MAX_VALIDATOR_CHARS = 200


@dataclass(slots=True)
class Wish:
    url: str
    max_bytes: int
    headers: dict[str, str] = field(default_factory=dict)
    start_will_do: bool = False
    documents_only: bool = False

    def accepts(self, media_type: str) -> bool:
        return not (self.documents_only and _NO_DOCUMENT.match(media_type))


@dataclass(slots=True)
class Reply:
    """The body is decoded, and nothing here holds a cookie."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes
    address: str | None

    def header(self, name: str) -> str:
        return next((value.strip() for key, value in self.headers if key.lower() == name), "")

    def validator(self, name: str) -> str | None:
        """Return an ETag or a date that is fit to store and to send back."""
        value = self.header(name)
        is_fit = value.isascii() and value.isprintable() and len(value) <= _MAX_VALIDATOR_CHARS
        return value if value and is_fit else None

    @property
    def location(self) -> str:
        return self.header("location") if self.status in _REDIRECTS else ""

    @property
    def retry_after(self) -> float:
        """The seconds for which the server wants to be left alone."""
        value = self.header("retry-after") if self.status >= 400 else ""
        if re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]+)?", value):
            return float(value)
        if (due := _instant(value)) is None:
            return 0.0
        # By the server's own clock, which may be wrong.
        return max(0.0, due - (_instant(self.header("date")) or time.time()))


def _instant(text: str) -> float | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
