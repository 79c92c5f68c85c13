"""Reads a raw record's fields, by our names for them, and checks their types."""

import base64
import math
import re
from typing import Any

from transforms.decode.matching import match
from transforms.decode.names import Mapped
from transforms.decode.raw import WrongFieldError
from transforms.decode.saved_lists import saved_list
from transforms.decode.shapes import item_of

_SURROGATE = re.compile("[\ud800-\udfff]")
# What spreadsheets and data frames write for a missing number or flag.
NO_VALUE = ("n/a", "#n/a", "na", "nan", "none", "null", "-")


class Fields:
    """``rest`` has the fields that are not ours, and ``lacking`` each ``--field`` not there."""

    def __init__(self, values: dict[str, Any], mapped: Mapped = ()) -> None:
        self._found, self.rest, self.named, self.lacking = match(values, mapped)

    def _given(self, field: str) -> tuple[str, Any]:
        return self._found.get(field) or (field, None)

    def text(self, field: str) -> str | None:
        value = self.raw_text(field)
        return value and encodable(value)

    def raw_text(self, field: str) -> str | None:
        """Read a text that is too long to check here, and may hold lone surrogates."""
        name, value = self._given(field)
        if value is None or isinstance(value, str):
            return value
        raise WrongFieldError.of_type(name, "text", value)

    def text_or_number(self, field: str) -> str | None:
        """Read an identifier or a date, which databases export as numbers too."""
        _, value = self._given(field)
        return str(value) if type(value) in (int, float) else self.text(field)

    def texts(self, field: str, item_key: str = "name") -> tuple[str, ...]:
        """Read a list of texts. One text counts as a list, and an object as its ``item_key``."""
        name, value = self._given(field)
        if isinstance(value, str) and (saved := saved_list(value)) is not None:
            value = saved
        texts = []
        for item in value if isinstance(value, list) else [value]:
            text = item_of(item, item_key)
            if text is None:
                continue
            if not isinstance(text, str):
                raise WrongFieldError.of_type(name, "text or a list of texts", text)
            if text.strip():
                texts.append(encodable(text.strip()))
        return tuple(texts)

    def flag(self, field: str) -> bool:
        name, value = self._given(field)
        word = str(value).strip().lower()
        if word not in ("yes", "true", "1", "no", "false", "0", *NO_VALUE):
            raise WrongFieldError(name, 'must be true, false, "yes" or "no"')
        return word in ("yes", "true", "1")

    def number(self, field: str) -> int | float | None:
        name, value = self._given(field)
        if value is None or type(value) is int:
            return value
        if isinstance(value, str) and value.strip().lower() in NO_VALUE:
            return None
        try:
            number = float(value) if isinstance(value, str | float) else math.nan
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise WrongFieldError.of_type(name, "a number", value)
        return number

    def base64(self, name: str) -> bytes | None:
        text = self.text(name)
        if text is None:
            return None
        try:
            bare = text.partition(",")[2] if text.startswith("data:") else text
            return base64.b64decode("".join(bare.split()), validate=True)
        except ValueError as error:
            raise WrongFieldError(name, "must be base64") from error


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON's escapes allow and UTF-8 does not."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text
