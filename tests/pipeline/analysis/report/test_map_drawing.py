import math

import pytest

from pipeline.analysis.report.map_drawing import draw_map
from transforms.article import Article, Topic
from transforms.enrich.topics.map import TopicMap

MATCH = Article(identifier="1", headline="Cup won", topics=(Topic("sport", 0.9),))
OTHER = Article(identifier="2")


def test_dots_take_their_first_topics_colour_and_distances_keep_their_ratio():
    points = TopicMap([(0, 0), (0.3, 0), None], {"arts": (1, 0.2), "sport": (0, 0.6)})
    drawing = draw_map([MATCH, OTHER, OTHER], points)
    assert [(dot.colour, dot.text) for dot in drawing.dots] == [(1, "Cup won"), (None, "2")]
    first, second, sport = (mark[:2] for mark in (*drawing.dots, drawing.labels[1]))
    assert math.dist(first, sport) / math.dist(first, second) == pytest.approx(2, abs=0.01)


def test_the_names_of_labels_on_one_spot_stand_on_lines_of_their_own():
    labels = dict.fromkeys(["money", "finance", "business"], (0.5, 0.5))
    drawing = draw_map([MATCH], TopicMap([(0.5, 0.5)], labels))
    for names in drawing.names:
        assert len({name.y for name in names}) == 3
        assert all(0 < name.y < drawing.height for name in names)


def test_there_is_no_map_without_a_dot():
    assert draw_map([OTHER], TopicMap([None], {"arts": (0, 0)})) is None
