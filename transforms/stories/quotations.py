"""Finds what a text quotes. Those words are the speaker's, whoever prints them."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# One that is never closed runs to the end of its paragraph, as in a quotation of several.
# The pattern starts with a plain set of characters, which is searched for many times faster.
_QUOTATION = re.compile(
    r"""["“„”«»「『‘'’`–—](?:
        (?<=["“„]) (?<![0-9א-ת]") [^"“”\n]*+ ["“”]?              # not inches, or Hebrew initials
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
_COLON = re.compile(r"[:：](?<![0-9]:)(?!/)(?:[ \t\r]*+\n\s*+(?=([^\n]++)))?")


def quotations(text: str) -> Iterator[Span]:
    """Yield the spans between quotation marks."""
    return (found.span() for found in _QUOTATION.finditer(text))


def block_quotations(text: str) -> Iterator[Span]:
    """Yield what each colon surely announces. The quotation may well go on after that.

    It is the next paragraph if the colon ends one, and else an empty span.
    """
    for found in _COLON.finditer(text):
        yield found.span(1) if found[1] else (found.end(), found.end())
