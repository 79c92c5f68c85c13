"""Counts, over all stories, how often each outlet is first and how often it gives no credit."""

from typing import Literal

import msgspec

from transforms.stories.story import Member, Story, is_copied_from_first

# "agency" credits a news agency and not the first. "undecided" is in a story with no known first.
Role = Literal["first", "duplicate", "credited", "uncredited", "agency", "undecided"]

_NAME_CHARS = 260  # no host name is longer


class Outlet(msgspec.Struct):
    """``stories`` are those that it shares with another outlet. ``copies`` have a known first."""

    key: str
    name: str | None
    stories: int = 0
    first: int = 0
    copies: int = 0
    uncredited: int = 0


def role_of(story: Story, member: Member) -> Role:
    if member.relation != "copy":
        return member.relation
    if story.first is None:
        return "undecided"
    if not is_copied_from_first(story, member):
        return "agency"
    return "credited" if member.credited else "uncredited"


def shortened(text: str | None, most: int = _NAME_CHARS) -> str | None:
    return f"{text[: most - 1]}…" if text and len(text) > most else text


def count_outlets(outlets: dict[str, Outlet], story: Story, roles: list[Role]) -> None:
    """Add a story to the counts. An outlet is known by its site, since a name can be borrowed."""
    mains = [pair for pair in zip(story.members, roles, strict=True) if pair[1] != "duplicate"]
    if len(mains) < 2:  # nobody is first among their own duplicates
        return
    for member, role in mains:
        if key := shortened(member.site or member.publisher):
            outlet = outlets.setdefault(key, Outlet(key, shortened(member.publisher)))
            outlet.stories += 1
            outlet.first += role == "first"
            outlet.copies += role in ("credited", "uncredited", "agency")
            outlet.uncredited += role == "uncredited"
