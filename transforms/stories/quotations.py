"""Finds what a text quotes. Those words are the speaker's, whoever prints them."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# One that is never closed runs to the end of its paragraph, as in a quotation of several.
# The pattern starts with a plain set of characters, which is searched for many times faster.
_QUOTATION = re.compile(
    r"""["“„”«»「『‘'’`–—](?:
        (?<=["“„]) (?<![0-9]") [^"“”\n]*+ ["“”]?
      | (?<=\s”)(?=\w) [^”\n]*+ ”?                             # Swedish and Finnish
      | (?<=\n[–—]) [^\n]*+                                    # a dash opens a spoken paragraph
      | (?<=«) [^»\n]*+ »?
      | (?<=»)(?=\w) [^«»\n]*+ [«»]
      | (?<=[「『]) [^」』\n]*+
      | (?<=’)’ [^‘’\n]*+ ‘‘                                    # Urdu
      | (?<=[‘'`])(?<![\w.,!?’'].)(?=[\w‘'`]) (?:[^’'\n]++|[’'](?=\w))*+ ['’]*+
    )""",
    re.VERBOSE,
)
# Plain text has lost a block quotation's indent, but not the colon that leads to it.
_BLOCK = re.compile(r"[:：][ \t\r]*+\n\s*+([^\n]++)")


def quotations(text: str) -> Iterator[Span]:
    """Yield the spans between quotation marks."""
    return (found.span() for found in _QUOTATION.finditer(text))


def block_quotations(text: str) -> Iterator[Span]:
    """Yield each paragraph that a colon announces. The quotation may well go on after it."""
    return (found.span(1) for found in _BLOCK.finditer(text))
