"""Reduces a text to its letters and digits, so that typesetting does not hide a copy.

Spaces go too. Scripts that have none, or set them as each typist likes, need no rule of their own.
"""

import functools
import sys
import unicodedata

import numpy as np
from numpy.typing import NDArray

# A shingle is a run of letters that is as long as three or four words, which two writers seldom
# share by chance. How many letters that takes depends on the script of the first of them.
ALPHABET_WIDTH = 16
_WIDTHS = (
    (0x0590, 0x08FF, 12),  # Hebrew and Arabic, which write few vowels
    (0x0900, 0x109F, 12),  # India and South-East Asia, where most vowels are marks
    (0x1780, 0x17FF, 12),  # Khmer
    (0x1200, 0x139F, 8),  # Ethiopic: a syllable each
    (0x3040, 0x31FF, 8),  # kana
    (0xAC00, 0xD7A3, 8),  # Hangul
    (0x3400, 0x9FFF, 6),  # Han: half a word each
    (0x20000, 0x323AF, 6),
)
# Below the Han characters, and the compatibility forms above them.
_FOLDED = (range(0x3400), range(0xA000, 0xAC00), range(0xF900, 0x10000), range(0x1D400, 0x1D800))
# Arabic, Persian and Urdu keyboards give different code points for what readers see as one letter.
_ALIKE = dict(zip("يىےكہھةۃıς", "یییکههههiσ", strict=True)) | {"ـ": " "}


def letters_of(text: str) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """Return a text's letters and digits without case or accents, and the offset of each."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    folded = _foldings().take(points)
    offsets = np.flatnonzero(folded != 0)
    return folded.take(offsets), offsets


def folded(text: str) -> str:
    """Return ``letters_of`` as a string."""
    return letters_of(text)[0].tobytes().decode("utf-32-le")


def widths_of(letters: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """Return, for each letter, the length of the shingle that starts with it."""
    return _widths().take(letters)


@functools.cache
def _foldings() -> NDArray[np.uint32]:
    table = np.zeros(sys.maxunicode + 1, np.uint32)
    for first, last, _ in _WIDTHS:
        table[first : last + 1] = np.arange(first, last + 1)
    for points in _FOLDED:
        table[points.start : points.stop] = [_fold(chr(point)) for point in points]
    return table


def _fold(char: str) -> int:
    if not char.isalnum():
        return 0
    if char.isdecimal():
        return ord("0") + int(char)
    base = unicodedata.normalize("NFKD", char)[0].casefold()[0]
    base = _ALIKE.get(base, base)
    return ord(base) if base.isalnum() else 0


@functools.cache
def _widths() -> NDArray[np.uint8]:
    table = np.full(sys.maxunicode + 1, ALPHABET_WIDTH, np.uint8)
    for first, last, width in _WIDTHS:
        table[first : last + 1] = width
    return table
