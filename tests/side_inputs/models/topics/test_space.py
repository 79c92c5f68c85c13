"""Scores where the labels do not cover the news, with the default model."""

import pytest

from side_inputs.models.topics.encoder import load_encoder
from side_inputs.models.topics.labels import Label
from side_inputs.models.topics.models import DEFAULT_MODEL
from side_inputs.models.topics.space import LabelSpace
from transforms.settings import Settings

NAMES = ("politics", "health", "economy", "immigration", "climate", "crime", "sport")
SEVEN = list(map(Label, NAMES))


def fitting(labels, text):
    [scores] = LabelSpace(load_encoder(DEFAULT_MODEL), labels).scores([text])
    pairs = zip(labels, scores, strict=True)
    return [label.name for label, score in pairs if score >= Settings().topic_threshold]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Airliner crashes after take-off abroad. A passenger jet came down minutes after "
            "leaving the capital's airport, killing all 176 people on board, most of them foreign "
            "nationals. Officials promised an inquiry.",
            [],
        ),
        (
            "Crew capsule reaches orbit. A rocket built by a private company carried two "
            "astronauts to the space station on Saturday.",
            [],
        ),
        (
            "Tornadoes tear through three towns. At least twenty people were killed overnight, "
            "the sheriff said, and rescuers are searching the wreckage.",
            [],
        ),
        (
            "Hundreds held at the border. Agents detained families who had crossed the river to "
            "ask for asylum, and most now face deportation.",
            ["immigration"],
        ),
    ],
)
def test_a_story_that_no_label_covers_gets_none(text, expected):
    assert fitting(SEVEN, text) == expected


def test_a_description_takes_in_the_subjects_that_it_speaks_of():
    text = (
        "Measles cases climb in the north. Health officials urged parents to vaccinate their "
        "children after the outbreak spread to two more towns."
    )
    assert fitting([Label("H", "diseases, doctors and public health")], text) == ["H"]


def test_a_narrow_label_gets_a_story_on_its_fringe_that_names_it():
    text = (
        "Carmaker's profit falls by a third. Shares slid after the company blamed Brexit and "
        "higher steel prices for its earnings, and said that it would cut jobs."
    )
    space = LabelSpace(load_encoder(DEFAULT_MODEL), [Label("Brexit")])
    [vector] = space.place([text])
    assert space._scores(text, vector) > space._scores(text.replace("Brexit", "Brexiteer"), vector)
