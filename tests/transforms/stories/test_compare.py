import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.transforms.stories.reports import article, joined, part, report
from transforms.stories.candidates import candidate_scores
from transforms.stories.compare import compare
from transforms.stories.profile import Profile

FERRY, STATEMENT, APPEAL = report("ferry"), report("statement", 6), report("appeal", 4)
OWN, OTHER = report("own", 2), report("other", 2)
HAN = "".join(map(chr, range(0x4E00, 0x5200)))
THAI = "กขคงจฉชซญดตถทธนบปผพฟภมยรลวศสหอาเแโ"
URDU = "ابپتجچدرسشعفقکگلمنوہی"


def verdict(one, other):
    """Each order gives the same, and the index would have offered any pair that matches."""
    one, other = Profile(one), Profile(other)
    match, reverse = compare(one, other), compare(other, one)
    assert (match and (match.is_duplicate, match.shared[::-1])) == (reverse and reverse[:2])
    keys = set(one.keys().tolist()) & set(other.keys().tolist())
    if match and not any(key % 2 for key in keys):
        assert candidate_scores(len(keys), len(one.text), len(other.text)) > 0
    return match and ("duplicate" if match.is_duplicate else "copy")


def edited(text, every, space=" "):
    words = text.split(space) if space else text
    return space.join("x" if at % every == 0 else word for at, word in enumerate(words))


def headline_of(text):
    return " ".join(text.split()[2:9])


@pytest.mark.parametrize(
    "copy",
    [
        FERRY,
        part(FERRY, 0, 2),
        part(FERRY, 5),
        edited(FERRY, 7),
        FERRY.upper().replace("E", "É").replace(" ", ",\u00a0").replace("\n\n", " "),
        joined(*reversed(FERRY.split("\n\n"))),
        joined(report("before", 20), FERRY, report("after", 20)),
        joined(OWN, "Here is their report:", part(FERRY, 0, 6), OTHER),
        joined(OWN, part(FERRY, 1)),
    ],
    ids=["whole", "start", "end", "edited", "typeset", "mixed", "inside", "announced", "new-lead"],
)
def test_the_same_text_at_another_outlet_is_a_copy(copy):
    source = article("wire", FERRY, headline=headline_of(FERRY))

    assert verdict(source, article("post", copy, headline="Another title")) == "copy"


@pytest.mark.parametrize(
    ("letters", "every"), [(HAN, 12), (THAI, 25), (URDU, 25)], ids=["Han", "Thai", "Urdu"]
)
def test_scripts_need_no_spaces(letters, every):
    text, stranger = (report(seed, 3, letters, "", (1, 3)) for seed in "ab")
    source = article("wire", text)

    assert verdict(source, article("post", edited(part(text, 0, 2), every, ""))) == "copy"
    assert verdict(source, article("post", stranger)) is None


def test_an_arabic_keyboard_gives_the_same_urdu():
    text = report("urdu", 3, "یکہ" * 3 + URDU)
    typed = text.translate(str.maketrans("یکہ", "يكه"))

    assert verdict(article("wire", text), article("post", typed)) == "copy"


@pytest.mark.parametrize(
    "marks",
    ['"{}"', "“{}”", "“{}", "„{}“", "«{}»", "»{}«", "”{}”", "‘{}’", "'{}'", "「{}」", "– {}"],
)
@pytest.mark.parametrize("both", [True, False], ids=["both", "one"])
def test_two_reports_that_quote_one_statement_are_no_copies(marks, both):
    quoted = joined(*map(marks.format, STATEMENT.split("\n\n")))
    other = joined(OTHER, quoted if both else STATEMENT)

    assert verdict(article("wire", joined(OWN, quoted)), article("post", other)) is None


@pytest.mark.parametrize("space", ["\n\n", " "])
def test_nor_are_they_if_a_colon_is_all_that_marks_it(space):
    one, other = f"{OWN} She wrote:{space}{STATEMENT}", joined(OTHER, STATEMENT, report("more", 1))

    assert verdict(article("wire", one), article("post", other)) is None


def test_apostrophes_open_no_quotation():
    text = FERRY.replace("a", "a's").replace("s ", "s' ")

    assert verdict(article("wire", text), article("post", part(text, 0, 3))) == "copy"


def test_a_speech_that_is_all_quotation_can_be_copied():
    assert verdict(*(article(name, f"“{report(1, 1)}”") for name in ("wire", "post"))) == "copy"


@pytest.mark.parametrize("has_headline", [True, False])
@pytest.mark.parametrize(
    ("second", "layout"),
    [
        ("post-2", "{own}\n\n{all}"),
        ("post-2", "{top}\n\n{own}\n\n{all}"),
        ("sister", "{own}\n\n{all}"),
    ],
)
def test_articles_that_share_boilerplate_do_not_match(second, layout, has_headline):
    one, other = (
        article(
            name,
            layout.format(own=own, all=APPEAL, top=report("top", 1)),
            headline=headline_of(own) if has_headline else None,
        )
        for name, own in (("post-1", OWN), (second, OTHER))
    )

    assert verdict(one, other) is None


def test_each_outlets_own_introduction_does_not_hide_a_copy():
    one, other = (
        article(name, joined(own, FERRY), headline=headline_of(FERRY))
        for name, own in (("wire", OWN), ("post", OTHER))
    )

    assert verdict(one, other) == "copy"


def test_a_notice_in_place_of_the_text_joins_no_articles():
    one, other = (
        article(f"post-{n}", part(APPEAL, 0, 2), headline=headline_of(report(n))) for n in (1, 2)
    )

    assert verdict(one, other) is None


@pytest.mark.parametrize(
    ("headline", "kept", "expected"),
    [
        ("Ferry sails on Monday", 5, "duplicate"),
        ("Fares rise", 8, "duplicate"),
        ("Fares rise", 5, None),
    ],
)
def test_an_outlets_new_report_may_reuse_its_background(headline, kept, expected):
    old = article("post-1", FERRY, headline="Ferry sails again on Monday")
    text = joined(part(FERRY, 0, kept), report("new", 8 - kept))

    assert verdict(old, article("post-2", text, headline=headline)) == expected


@pytest.mark.parametrize(("changed", "expected"), [(1, "duplicate"), (8, None)])
def test_a_template_with_other_figures_is_another_article(changed, expected):
    def forecast(name, changed):
        lines = enumerate(FERRY.split("\n\n"))
        text = joined(*(line.replace(" ", f" {n + 50 * (n < changed)} ", 1) for n, line in lines))
        return article(name, text, headline="The weather")

    assert verdict(forecast("post-1", 0), forecast("post-2", changed)) == expected


def test_figures_beside_a_copy_do_not_hide_it():
    one, other = (f"{FERRY}\n\nCall {n}1, {n}2, {n}3, {n}4 or {n}5." for n in (7, 8))

    assert verdict(article("wire", one), article("post", other)) == "copy"


@pytest.mark.parametrize(
    ("name", "date", "expected"),
    [
        ("post", "2024-03-06", "copy"),
        ("post", "2024-04-06", None),
        ("post", None, None),
        ("wire-2", "2024-03-06", None),
    ],
)
def test_a_brief_made_of_clauses_is_a_copy_while_the_report_is_news(name, date, expected):
    theirs, own = FERRY.split(), report("brief").split()
    brief = " ".join(" ".join(theirs[at : at + 7] + own[at : at + 11]) for at in range(0, 200, 40))

    assert verdict(article("wire", FERRY, "2024-03-05"), article(name, brief, date)) == expected


@pytest.mark.parametrize(
    ("text", "headline", "expected"),
    [(None, None, "duplicate"), (OWN, "Ferry sails", "duplicate"), (OWN, "Storm warning", None)],
)
def test_one_address_is_one_article_unless_it_now_serves_another(text, headline, expected):
    old = article("post-1", FERRY, headline="Ferry sails")

    assert verdict(old, article("post-2", text, url=old.url, headline=headline)) == expected


@pytest.mark.parametrize("text", [None, "", "…", "Subscribe to read the rest of this story."])
def test_no_text_and_one_line_match_nothing(text):
    assert verdict(article("wire", text), article("post", text)) is None


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.text("ab1 :\n\"“'«島ا\ud800", max_size=60), st.text(max_size=20), st.integers(0, 30))
def test_any_text_is_compared_alike_in_either_order(text, other, times):
    one, two = (
        Profile(article("wire", text * times)),
        Profile(article("post", other + text * times)),
    )

    match, reverse = compare(one, two), compare(two, one)

    assert (match and match.footprints[::-1]) == (reverse and reverse.footprints)
