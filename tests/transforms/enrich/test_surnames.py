import pytest

from transforms.enrich.surnames import bearers


@pytest.mark.parametrize(
    ("mentions", "wanted"),
    [
        ("oake, tom oake, tom", "tom oake, tom oake, tom oake"),
        ("tom oake, tom j oake, t oake", "tom j oake, tom j oake, tom j oake"),
        ("chris oake, christopher oake", "christopher oake, christopher oake"),
        ("tom oake, oake, ann oake, oake", "tom oake, tom oake, ann oake, tom oake"),
        ("oake lane, tom oake, oake", "oake lane, tom oake, tom oake"),
        ("ana de la paz, de la paz", "ana de la paz, ana de la paz"),
        ("tom oake jr, oake", "tom oake jr, tom oake jr"),
    ],
)
def test_a_short_form_stands_for_the_full_name(mentions, wanted):
    assert resolved(mentions) == wanted


@pytest.mark.parametrize(
    "mentions",
    [
        "tom oake, ann oake, oake",
        "paul oake, paula oake",
        "tom oake, tom oake jr",
        "tom a oake, tom b oake",
    ],
)
def test_what_the_article_does_not_make_plain_stays_apart(mentions):
    assert resolved(mentions) == mentions


def resolved(mentions):
    names = [tuple(name.split()) for name in mentions.split(", ")]
    return ", ".join(map(" ".join, bearers(names)))
