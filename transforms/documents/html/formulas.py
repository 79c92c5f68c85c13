"""Writes each MathML formula as one run of text, in place of all the forms that the page has."""

import re

from transforms.documents.html.tree import COMMENT, TEXT, Element, Tree

# KaTeX, MathJax and MediaWiki put a drawn copy beside the formula, and hide one of the two.
_WRAPPER = re.compile(r"(?:katex(?:-mathml)?|MathJax(?:_SVG|_CHTML)?)(?: |$)|mjx-|MJX_|mwe-math")
_MAX_WRAPPERS = 3
_UNREAD = frozenset({"annotation", "annotation-xml", "mphantom", COMMENT})
# What stands between an element's children. Without it, a half would read as 12.
_SIGNS = {
    "mfrac": "/",
    "msup": "^",
    "msub": "_",
    "msubsup": "_^",
    "munder": "_",
    "munderover": "_^",
}
_JOINTS = {"mtable": "; ", "mtr": " "}
_ONE_TERM = re.compile(r"[\d.,]+|[^\W\d]+|.|\([^()]*\)")
_UNSEEN_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))
_MAX_DEPTH = 40


def flatten_formulas(tree: Tree) -> None:
    for formula in tree.tags("math"):
        text = _written(formula, _MAX_DEPTH) or formula.get("alttext")
        whole = formula
        for _ in range(_MAX_WRAPPERS):
            parent = whole.parent
            if parent is None or parent.tag == "p" or not _is_wrapper(parent):
                break
            whole = parent
        if whole.parent is not None:
            whole.put_before(text.translate(_UNSEEN_OPERATORS))
            tree.remove([whole])


def _is_wrapper(element: Element) -> bool:
    return _WRAPPER.match(element.get("class")) is not None or element.tag.startswith("mjx-")


def _written(element: Element, depth: int) -> str:
    tag = element.tag
    if tag in _UNREAD:
        return ""
    if tag == TEXT or not depth:
        parent, text = element.parent, element.text()
        return text if parent is not None and parent.tag == "mtext" else text.strip()
    terms = [term for one in element.children(True) if (term := _written(one, depth - 1))]
    if tag in _SIGNS and len(terms) == len(_SIGNS[tag]) + 1:
        signs = ("", *_SIGNS[tag])
        return "".join(sign + _bracketed(term) for sign, term in zip(signs, terms, strict=True))
    if tag == "mroot" and len(terms) == 2:
        return f"{_bracketed(terms[0])}^(1/{terms[1]})"
    joined = _JOINTS.get(tag, "").join(terms)
    return f"√{_bracketed(joined)}" if tag == "msqrt" else joined


def _bracketed(term: str) -> str:
    return term if _ONE_TERM.fullmatch(term) else f"({term})"
