import textwrap

import pytest

from pipeline.service.first_line import split_headline
from tests.samples import BODY

GERMAN = (
    "Die Stadtbibliothek am Alten Markt öffnet nach dem Umbau ab Anfang April Familien und "
    "Schülern auch am Sonntag. Der Gemeinderat hat dafür zwei neue Stellen bewilligt, und die "
    "Sparkasse zahlt die Möbel."
)
CHINESE = (
    "岛上的渡轮经过三个月的维修将于星期一恢复航行，"
    "船东表示维修费用远远超过了原来的预算，票价可能上涨。"
)


@pytest.mark.parametrize(
    ("first", "headline"),
    [
        ("Will the ferry sail again?", None),
        ("Ferry firm sold to buyer in the U.S.", None),
        ("渡轮星期一恢复航行", None),
        ("# Ferry returns.", "Ferry returns."),
        ("Ferry returns\n=====", "Ferry returns"),
    ],
)
@pytest.mark.parametrize(
    "rest", [BODY, textwrap.fill(BODY, 72), f"by Ann Lee\n{BODY}", "It sails.", CHINESE]
)
def test_a_headline_is_taken_off(first, headline, rest):
    assert split_headline(f"{first}\n{rest}") == (headline or first, rest)


@pytest.mark.parametrize(
    "text",
    [
        f"{CHINESE}\n{CHINESE}",
        "नौका सोमवार से फिर चलेगी।\nमरम्मत तीन महीने चली।",
        f"“It will sail on Monday.”\n{BODY}",
        f"Dear islanders,\n{BODY}",
        "Ferry returns",
        textwrap.fill(CHINESE * 2, 20),
        *(textwrap.fill(one, width) for one in (BODY, GERMAN) for width in (40, 60, 72, 80, 100)),
    ],
)
def test_the_start_of_a_paragraph_is_no_headline(text):
    assert split_headline(text) == (None, text)
