"""Turns a page's labels into a label and a weight for each of its blocks.

A labelled body labels every block. On pages without one, labelled snippets label their own blocks,
and the blocks on which trafilatura and resiliparse agree count a little too.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.block_network import Floats
from transforms.fields.body.features import Describer

Tokens = Callable[[str], list[str]]

_SHINGLE = 4
_MOSTLY = 0.6
_HARDLY = 0.3
# Each page's article weighs about this much, however long, since pages are scored alike.
_PAGE_WEIGHT = 15
# A brief weighs less, or each of its few blocks would count for too much.
_SMALLEST_ARTICLE = 10
_SNIPPET_WEIGHT = 1.0
_PEERS_WEIGHT = 0.25


def label_blocks(
    describer: Describer, label: dict[str, Any], html: str, tokens: Tokens
) -> tuple[Floats, Floats]:
    """Return whether each block is wanted, and how much that counts."""
    layout = describer.layout
    texts = [block.text for block in layout.outline.blocks]
    bodies = [label["body"]] if "body" in label else peers_bodies(html)
    shares = np.array([_covered(texts, body, tokens) for body in bodies])
    wanted = shares.min(0) > _MOSTLY
    size = (np.minimum(layout.size, 800) / 100) ** 0.65
    weight = size * _PAGE_WEIGHT / max(size[wanted].sum(), _SMALLEST_ARTICLE)
    if "body" not in label:
        weight *= _PEERS_WEIGHT * (wanted | (shares.max(0) < _HARDLY))
    squeezed = ["".join(text.split()) for text in texts]
    for side in () if "body" in label else ("without", "with"):
        for snippet in ("".join(one.split()) for one in label.get(side, ())):
            holders = [index for index, text in enumerate(squeezed) if snippet in text]
            if len(holders) == 1 or (holders and side == "without"):
                wanted[holders], weight[holders] = side == "with", _SNIPPET_WEIGHT / len(holders)
    first = {text: index for index, text in reversed(list(enumerate(texts)))}
    weight[wanted & np.array([first[text] != index for index, text in enumerate(texts)])] = 0
    if describer.headline:
        wanted[describer.headline.start : describer.headline.end] = False
    return wanted.astype(float), weight


def peers_bodies(html: str) -> list[str]:
    import trafilatura
    from resiliparse.extract.html2text import extract_plain_text

    return [
        trafilatura.extract(html, include_comments=False) or "",
        extract_plain_text(
            html, main_content=True, alt_texts=False, comments=False, list_bullets=False
        ),
    ]


def _covered(texts: list[str], body: str, tokens: Tokens) -> list[float]:
    """Return the share of each text's words that lie in a run of four that the body has too."""
    known = set(_shingles(tokens(body)))
    words = [tokens(text) for text in texts]
    flat = [word for block in words for word in block]
    hit = np.zeros(len(flat))
    for start, shingle in enumerate(_shingles(flat)):
        if shingle in known:
            hit[start : start + _SHINGLE] = 1
    ends = np.cumsum([len(block) for block in words])
    return [float(part.mean()) if len(part) else 0.0 for part in np.split(hit, ends[:-1])]


def _shingles(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(_SHINGLE)), strict=False))
