"""Packs the page's data, so that the file is small and a browser unpacks only what it needs."""

import base64
import zlib

import msgspec

# A browser unpacks this much between two key presses.
_BLOCK_BYTES = 500_000
# A higher level takes twice the time to save a few percent.
_LEVEL = 4


class Blocks:
    """A list of values, as JSON arrays that are deflated and in Base64, which is never markup."""

    def __init__(self) -> None:
        self.size = 0
        self._packed: list[str] = []
        self._open: list[bytes] = []
        self._opened_at = 0

    def add(self, value: object) -> tuple[int, int]:
        """Return the value's block, and its place in that block."""
        place = len(self._packed), len(self._open)
        self._open.append(msgspec.json.encode(value))
        self.size += len(self._open[-1])
        if self.size - self._opened_at >= _BLOCK_BYTES:
            self._pack()
        return place

    def finish(self) -> list[str]:
        if self._open:
            self._pack()
        return self._packed

    def _pack(self) -> None:
        array = b"[%b]" % b",".join(self._open)
        self._packed.append(base64.b64encode(zlib.compress(array, _LEVEL)).decode())
        self._open, self._opened_at = [], self.size
