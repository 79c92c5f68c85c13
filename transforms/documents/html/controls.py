"""Tells a page's controls from its text, and folded text from text that stays hidden."""

import re
from typing import final

from selectolax.lexbor import LexborNode

from side_inputs.languages.word_lists import word_set
from transforms.documents.html.hints import HIDDEN, hint, hints_of
from transforms.documents.html.outline import Attributes

_FOLD = hint("fold")
_FOLD_BUTTON = re.compile("accordion|collaps|faq")
_DIALOG = hint("dialog")
_TARGETS = ("aria-controls", "data-target", "data-bs-target")
# "Copy link to this heading"
_LONGEST_CONTROL = 30


@final
class Controls:
    """The buttons and links that the walk has passed, and the ids of what they open."""

    _opened: set[str]

    def __init__(self) -> None:
        self._opened = set()

    def note(self, control: Attributes) -> None:
        for key in _TARGETS:
            if names := control.get(key):
                self._opened.update(names.replace("#", "").split())

    def unfolded(self, hints: int, node: LexborNode, attributes: Attributes) -> int:
        """Return a hidden element's hints, as a fold's if the reader can open it in place."""
        parent, after = node.parent, next_element(node)
        if parent is None or hints & _DIALOG:
            return hints
        if after is None and parent.tag == "p":
            after = next_element(parent)
        is_fold = bool(hints & _FOLD) or attributes.get("role") == "region"
        if after is not None and after.tag == "button":
            self.note(after.attributes)
            is_fold |= _says_more(after)
        if (before := node.prev) is not None and before.text_content is not None:
            before = before.prev
        if before is not None and before.tag in ("button", "a"):
            is_fold |= _says_more(before)
        if node.tag != "span":  # in a fold's title, a hidden span is for screen readers
            is_fold |= bool(hints_of(parent.attributes) & _FOLD)
        if is_fold or attributes.get("id") in self._opened:
            return hints & ~HIDDEN | _FOLD
        return hints

    def is_text(self, button: LexborNode, before: list[str], in_title: bool) -> bool:
        """Say whether a button is a word of its sentence, or the title of a fold."""
        self.note(attributes := button.attributes)
        if before:
            runs_on = before[-1].endswith(" ") and not before[-1].isspace()
            return runs_on and (not in_title or bool(text_after(button)))
        if in_title:
            return next_element(button) is None and not text_after(button)
        if "aria-expanded" not in attributes and not _FOLD_BUTTON.search(
            attributes.get("class") or ""
        ):
            return False
        is_question = button.text().rstrip(" \n\t+").endswith(("?", "？"))
        return is_question or button.css_first("h2, h3, h4") is not None


def _says_more(control: LexborNode) -> bool:
    return control.text().strip(" \n\t.…+›»").lower() in word_set("page", "unfold")


def is_permalink(link: LexborNode, follows_text: bool) -> bool:
    """Say whether a heading's link into its own page is a sign or a label, and not its words."""
    text = link.text().strip()
    ends_it = follows_text and link.next is None and "class" in link.attributes
    return len(text) <= _LONGEST_CONTROL and (ends_it or not any(map(str.isalnum, text)))


def text_after(node: LexborNode) -> str:
    after = node.next
    return "" if after is None else (after.text_content or "").strip()


def first_text(node: LexborNode) -> str:
    child = node.first_child
    return "" if child is None else (child.text_content or "").strip()


def next_element(node: LexborNode) -> LexborNode | None:
    after = node.next
    return after.next if after is not None and after.text_content is not None else after
