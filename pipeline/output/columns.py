"""The columns of an article in each dialect, for the formats that are tables."""

import functools
from typing import Any

import msgspec
from msgspec.inspect import StructType, Type, type_info

from pipeline.output.dialects import Dialect, article_row
from transforms.article import Article
from transforms.record import Record


class _Fandango(msgspec.Struct, rename="camel"):
    identifier: str
    url: str
    headline: str
    article_body: str
    source_domain: str
    language: str
    date_created: str
    date_modified: str
    date_published: str
    publish_date_estimated: str
    publisher: tuple[str, ...]
    country: str
    nationality: str
    images: tuple[str, ...]
    videos: tuple[str, ...]
    keywords: tuple[str, ...]
    calculated_rating: float
    calculated_rating_detail: str


class _Master(_Fandango):
    authors: tuple[str, ...]


class _FirstVersion(_Fandango):
    author: tuple[str, ...]
    calculate_rating: float
    calculate_rating_detail: str


_SHAPES: dict[Dialect, type] = {"plain": Article, "fandango": _Master, "fandango-v1": _FirstVersion}


@functools.cache
def columns_of(dialect: Dialect) -> dict[str, Type]:
    """Return each column's name, as the JSON spells it, and its type."""
    shape = type_info(_SHAPES[dialect])
    assert isinstance(shape, StructType)
    return {field.encode_name: field.type for field in shape.fields}


def flat_row(record: Record, dialect: Dialect) -> dict[str, Any]:
    """Return the JSON value of an article, without any envelope."""
    row = article_row(record, dialect)
    return row["data"] if dialect == "fandango" else row
