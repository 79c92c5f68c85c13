"""The columns of an article in each dialect. Every format, table and index takes them from here."""

import functools
from typing import Any, NamedTuple

import msgspec
from msgspec.inspect import (
    AnyType,
    DictType,
    Field,
    Metadata,
    NoneType,
    StructType,
    Type,
    UnionType,
    type_info,
)

from pipeline.output.dialects import Dialect, article_row
from transforms.article import Article
from transforms.record import Record

# A table's sort key, since ``datePublished`` is text of mixed precision. Only ``plain`` has it.
PUBLISHED_AT = "publishedAt"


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


class Column(NamedTuple):
    """``name`` is as Python and SQL spell it, and ``kind`` is the type of a value that is there."""

    name: str
    kind: Type
    is_optional: bool
    is_date: bool = False
    is_filtered_by: bool = False


@functools.cache
def columns_of(dialect: Dialect) -> dict[str, Column]:
    """Return the columns, by their names as the JSON spells them."""
    shape = type_info(_SHAPES[dialect])
    assert isinstance(shape, StructType)
    return {field.encode_name: column_of(field) for field in shape.fields}


def column_of(field: Field) -> Column:
    marked = field.type if isinstance(field.type, Metadata) else Metadata(field.type)
    kind, marks = marked.type, marked.extra or {}
    match kind:
        case UnionType(types=(value, NoneType())):
            return Column(field.name, value, True, **marks)
    return Column(field.name, kind, False, **marks)


def is_any_json(kind: Type) -> bool:
    """Say whether a column holds an object whose fields are the user's, of any type."""
    return isinstance(kind, DictType) and isinstance(kind.value_type, AnyType)


def flat_row(record: Record, dialect: Dialect) -> dict[str, Any]:
    """Return the JSON value of an article, without any envelope."""
    row = article_row(record, dialect)
    return row["data"] if dialect == "fandango" else row
