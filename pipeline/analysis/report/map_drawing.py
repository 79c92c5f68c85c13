"""Turns the topic map's points into dots and names that do not cover one another."""

from collections.abc import Sequence
from typing import NamedTuple

from transforms.article import Article
from transforms.enrich.topics.map import Point, TopicMap

_WIDTH, _HEIGHT = 1100, 620
_MARGIN = 50
# The names' letters on a desktop, a tablet and a phone, as report.css sets them. The narrower the
# screen, the more the map shrinks, so the larger its letters are.
_FONT_SIZES = (15, 26, 46)
_LETTER_WIDTH, _LINE_HEIGHT = 0.6, 1.25  # of the font's size
_NAME_LENGTH = 30
# A name further from its label would mislead. The legend has it.
_MAX_LINES_AWAY = 4


class Mark(NamedTuple):
    """``colour`` is a label's number, and None for an article with no topic."""

    x: float
    y: float
    colour: int | None
    text: str


class MapDrawing(NamedTuple):
    dots: list[Mark]
    labels: list[Mark]
    names: list[list[Mark | None]]  # for each size of font, a place for each label's name, or none
    width: int = _WIDTH
    height: int = _HEIGHT


def draw_map(articles: Sequence[Article], points: TopicMap) -> MapDrawing | None:
    """Centre the points and enlarge both axes alike, so that distances keep their meaning."""
    placed = [(one, at) for one, at in zip(articles, points.articles, strict=True) if at]
    if not placed:
        return None
    xs, ys = zip(*points.labels.values(), *(at for _, at in placed), strict=True)
    spans = ((_WIDTH, max(xs) - min(xs)), (_HEIGHT, max(ys) - min(ys)))
    scale = min((size - 2 * _MARGIN) / (span or 1e-9) for size, span in spans)

    def mark(at: Point, colour: int | None, text: str) -> Mark:
        x = _WIDTH / 2 + (at[0] - (max(xs) + min(xs)) / 2) * scale
        y = _HEIGHT / 2 + (at[1] - (max(ys) + min(ys)) / 2) * scale
        return Mark(round(x, 1), round(y, 1), colour, text)

    colours = {name: number for number, name in enumerate(points.labels)}
    dots = [
        mark(at, colours.get(one.topics[0].label) if one.topics else None, _title(one))
        for one, at in placed
    ]
    labels = [mark(at, colours[name], name) for name, at in points.labels.items()]
    return MapDrawing(dots, labels, [_names(labels, size) for size in _FONT_SIZES])


def _title(article: Article) -> str:
    return article.headline or article.url or article.identifier


def _names(labels: list[Mark], size: int) -> list[Mark | None]:
    """Put each name over its label, or on the nearest line that is free."""
    names: list[Mark | None] = []
    placed: list[Mark] = []
    for label in labels:
        text = label.text if len(label.text) <= _NAME_LENGTH else f"{label.text[:_NAME_LENGTH]}…"
        half = len(text) * _LETTER_WIDTH * size / 2
        x = round(min(max(label.x, half), _WIDTH - half), 1)
        choices = (Mark(x, y, label.colour, text) for y in _lines_near(label.y - size * 0.7, size))
        free = (one for one in choices if not any(_meet(one, other, size) for other in placed))
        names.append(name := next(free, None))
        placed += [name] if name else []
    return names


def _lines_near(y: float, size: int) -> list[float]:
    steps = sorted(range(-_MAX_LINES_AWAY, _MAX_LINES_AWAY + 1), key=abs)
    lines = (round(y + step * (_LINE_HEIGHT * size + 1)) for step in steps)
    return [line for line in lines if size <= line <= _HEIGHT - size / 3]


def _meet(one: Mark, other: Mark, size: int) -> bool:
    reach = (len(one.text) + len(other.text)) * _LETTER_WIDTH * size / 2
    return abs(one.x - other.x) < reach and abs(one.y - other.y) < _LINE_HEIGHT * size
