import re

import pytest

from pipeline.output.look import stylesheet

# What WCAG 2 asks at level AA, of text and of the edge of a field.
TEXT, EDGE = 4.5, 3
NEEDED = {
    **{
        (ink, ground): TEXT
        for ink in ("ink", "faint", "accent", "good", "doubt", "bad")
        for ground in ("paper", "card", "hover")
    },
    **{(tone, f"{tone}-wash"): TEXT for tone in ("good", "doubt", "bad")},
    ("on-accent", "accent"): TEXT,
    ("edge", "card"): EDGE,
    ("edge", "paper"): EDGE,
}


def luminance(colour):
    shares = [byte / 255 for byte in bytes.fromhex(colour)]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_every_colour_can_be_read_on_its_ground(scheme):
    rules = stylesheet().split("prefers-color-scheme: dark")[scheme]
    colours = dict(re.findall(r"--([\w-]+): #(\w{6})", rules))

    weak = [pair for pair, least in NEEDED.items() if contrast(*map(colours.get, pair)) < least]

    assert weak == []
