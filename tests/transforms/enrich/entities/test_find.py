import unicodedata

import pytest
from hypothesis import given, settings, strategies

from side_inputs.models.ner.registry import tagger_for
from side_inputs.models.ner.tagger import Entity as Span
from side_inputs.models.ner.tagger import Tagger
from side_inputs.publishers.files import load_publishers
from side_inputs.publishers.listing import Publisher, PublisherList
from transforms.article import Article, Entity
from transforms.enrich.entities.find import entities_of

PUBLISHERS = load_publishers()


def entities(body, language="en", headline=None, tagger=None, publishers=PUBLISHERS):
    article = Article(headline=headline, article_body=body, language=language)
    return entities_of([article], tagger or tagger_for("multilingual"), publishers)[0]


def mentions(*arguments, **options):
    return {one.name: (one.type, *one.mentions) for one in entities(*arguments, **options)}


def marking(*marks, small=False):
    """Return a model that marks each of these forms once, in order."""

    def model(texts):
        left = list(marks)
        for text in texts:
            found, end = [], 0
            while left and (start := text.find(left[0][0], end)) >= 0:
                form, label = left.pop(0)
                found.append(Span(start, end := start + len(form), label))
            yield tuple(found)

    return Tagger(lambda texts: list(model(texts)), small=small)


def test_two_people_with_one_surname_stay_apart_and_their_honorifics_tell_which_is_meant():
    text = (
        "Helen Marrack runs the harbour. Her brother Tom Marrack owns a boat. Ms Marrack said that"
        " the quay was safe. Mr Marrack disagreed, but Ms Marrack insisted."
    )

    assert entities(text) == (
        Entity("Helen Marrack", "person", ("Helen Marrack", "Marrack"), 3),
        Entity("Tom Marrack", "person", ("Tom Marrack", "Marrack"), 2),
    )


def test_a_name_has_one_type_though_the_model_gives_it_three():
    text = "Helen Marrack spoke first. It fell to Marrack to close. Nobody thanked Marrack for it."
    model = marking(
        ("Helen Marrack", "person"), ("Marrack", "place"), ("Marrack", "organization"), small=True
    )

    assert mentions(text, tagger=model) == {"Helen Marrack": ("person", "Helen Marrack", "Marrack")}


@pytest.mark.parametrize(
    ("marked", "label", "wanted"),
    [
        ("Mr Tom Oake", "person", {"Tom Oake": "person"}),
        ("Mayor Tom Oake's", "person", {"Tom Oake": "person"}),
        ("Minister of Health Tom Oake", "organization", {"Tom Oake": "person"}),
        ("The Harbour Trust", "organization", {"Harbour Trust": "organization"}),
        (
            "Kenya's Central Bank",
            "organization",
            {"Kenya": "location", "Central Bank": "organization"},
        ),
        ("Norway-based", "place", {"Norway": "location"}),
        ("Russia-Ukraine", "place", {"Russia": "location", "Ukraine": "location"}),
        ("Norway", "person", {"Norway": "location"}),
        ("Reuters", "place", {"Reuters": "organization"}),
        ("Thursday", "place", {}),
        ("Kenyan", "place", {}),
    ],
)
def test_what_the_model_marks_is_mended(marked, label, wanted):
    model = marking((marked, label), small=True)

    found = entities(f"It was late, and {marked} talks went on.", tagger=model)

    assert {one.name: one.type for one in found} == wanted


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        (
            "en",
            "Tidewell Shipping Ltd lost a ship. Tidewell Shipping said that no one was hurt, but"
            " shares in Tidewell fell.",
            {
                "Tidewell Shipping Ltd": (
                    "organization",
                    "Tidewell Shipping Ltd",
                    "Tidewell Shipping",
                    "Tidewell",
                )
            },
        ),
        (
            "en",
            "The Civil Aviation Authority has grounded it. Pilots say that the CAA was too slow.",
            {"Civil Aviation Authority": ("organization", "Civil Aviation Authority", "CAA")},
        ),
        (
            "en",
            "Prices rose in the U.S. last year, though the US grew. It did not help us.",
            {"United States": ("location", "US", "U.S.")},
        ),
        (
            "en",
            "Theresa May resigned in May. May said she was sorry.",
            {"Theresa May": ("person", "Theresa May", "May")},
        ),
        (
            "de",
            "Die Europäische Kommission hat Frankreichs Präsident Emmanuel Macron gewarnt. Macrons"
            " Antwort gefiel der Europäischen Kommission nicht. (dpa)",
            {
                "Europäische Kommission": (
                    "organization",
                    "Europäische Kommission",
                    "Europäischen Kommission",
                ),
                "Emmanuel Macron": ("person", "Emmanuel Macron", "Macrons"),
                "Frankreich": ("location", "Frankreichs"),
                "dpa": ("organization", "dpa"),
            },
        ),
        (
            "es",
            "La ministra Inés Arroyo Vidal dijo a El País que la Organización Mundial de la Salud"
            " (OMS) ayuda. Arroyo añadió que no basta.",
            {
                "Inés Arroyo Vidal": ("person", "Inés Arroyo Vidal", "Arroyo"),
                "Organización Mundial de la Salud": (
                    "organization",
                    "Organización Mundial de la Salud",
                    "OMS",
                ),
                "El País": ("organization", "El País"),
            },
        ),
        (
            "nl",
            "Wethouder Sanne van der Meulen sprak in Den Haag. Van der Meulen zei niets nieuws.",
            {
                "Sanne van der Meulen": ("person", "Sanne van der Meulen", "Van der Meulen"),
                "Den Haag": ("location", "Den Haag"),
            },
        ),
        (
            "fr",
            "L'Allemagne refuse, dit Luc Varenne. Selon M. Varenne, l'Union européenne hésite.",
            {
                "Luc Varenne": ("person", "Luc Varenne", "Varenne"),
                "Allemagne": ("location", "Allemagne"),
                "Union européenne": ("organization", "Union européenne"),
            },
        ),
        (
            "ru",
            "Министр Сергей Волгин прибыл в Москву. Вчера мы говорили с Сергеем Волгиным.",
            {
                "Сергей Волгин": ("person", "Сергей Волгин", "Сергеем Волгиным"),
                "Москва": ("location", "Москву"),
            },
        ),
        (
            "de",
            "Wut ist ein Signal. Wer Wut spürt, braucht Grenzen. Ohne Grenzen wächst die Wut, und"
            " aus Wut wird Streit. Grenzen helfen, schreibt Anke Brandt. Brandts Rat: Wut zeigen.",
            {"Anke Brandt": ("person", "Anke Brandt", "Brandts")},
        ),
        ("en", "Officials said the storm hit on Tuesday. Residents fled. Flooding shut roads.", {}),
    ],
)
def test_the_forms_of_one_name_are_joined(language, text, wanted):
    assert mentions(text, language) == wanted


def test_an_agency_in_brackets_is_no_acronym_of_what_stands_before_it():
    found = mentions("It was a bad day for the Harbour Board (AFP).")

    assert found.keys() == {"Harbour Board", "AFP"}


@pytest.mark.parametrize(
    "headline", ["Marrack Quits Over Ferry Delays", "MARRACK QUITS OVER DELAYS"]
)
def test_the_capitals_of_a_headline_make_no_names_and_whom_it_names_comes_first(headline):
    body = "Boats to Norway are late, and Norway has complained. So Helen Marrack has resigned."

    assert [(one.name, one.count) for one in entities(body, headline=headline)] == [
        ("Helen Marrack", 2),
        ("Norway", 2),
    ]


@pytest.mark.parametrize(
    ("headline", "wanted"),
    [("Ferry returns", set()), ("Boats return", set()), ("Kenya sends boats", {"Kenya"})],
)
def test_the_first_word_of_a_headline_is_a_name_only_if_known_or_borne_out(headline, wanted):
    body = "Helen Marrack said on Monday that the boats would sail again."

    assert mentions(body, headline=headline).keys() - {"Helen Marrack"} == wanted


def test_markup_and_addresses_are_not_read():
    text = "**Helen Marrack** wrote to [the Harbour Board](https://a.example/Tom_Oake) and @Norway."

    assert mentions(text).keys() == {"Helen Marrack", "Harbour Board"}


def test_an_outlet_of_the_users_list_is_an_organisation():
    text, own = (
        "She spoke to Daybreak Ellery about it.",
        [Publisher("Daybreak Ellery", ("de.example",))],
    )
    model = marking(("Daybreak Ellery", "other"), small=True)

    assert [one.type for one in entities(text, tagger=model)] != ["organization"]
    assert mentions(text, tagger=model, publishers=PublisherList(own)) == {
        "Daybreak Ellery": ("organization", "Daybreak Ellery")
    }


def test_names_in_a_script_without_capitals_are_taken_as_the_model_finds_them():
    model = marking(
        ("山田花子", "person"), ("大阪", "place"), ("大阪", "organization"), ("大阪", "place")
    )

    assert entities(
        "山田花子は大阪へ行った。大阪は暑く、大阪は混んでいた。", "ja", tagger=model
    ) == (
        Entity("大阪", "location", ("大阪",), 3),
        Entity("山田花子", "person", ("山田花子",), 1),
    )


PIECES = ["Helen", "Marrack", "Ms", "of", "the", "The", "Bank", "(", ")", "BM", "'s", "-", "’", "."]
PIECES += ["\n", " ", " ", " ", "&", "U.S.", "l'", "D'", "Jr.", "é", "İ", "\u0301", "東", "🚢", "7"]


@settings(max_examples=80, deadline=None)
@given(
    strategies.lists(strategies.sampled_from(PIECES), max_size=25).map("".join),
    strategies.sampled_from(["en", "de", "fr", None]),
)
def test_any_text_gives_entities_whose_mentions_are_in_it(text, language):
    text = unicodedata.normalize("NFC", " ".join(filter(None, text.split(" "))))

    for one in entities(text, language):
        assert one.count >= len(one.mentions) == len(set(one.mentions)) > 0
        assert all(form in text and form == form.strip() for form in one.mentions)
