"""Turns crawled news into clean article records.

``extract`` takes one page, ``process`` a data frame or other records, and ``read`` what a run has
stored. ``docs/python.md`` has examples.
"""

from newsprep import _shadowing

_shadowing.check()

from pipeline.api.corpora import process, read
from pipeline.api.one_page import NotAnArticleError, extract
from side_inputs.platform.errors import CannotRunError
from transforms.article import Article
from transforms.settings import Settings

__all__ = [
    "Article",
    "CannotRunError",
    "NotAnArticleError",
    "Settings",
    "extract",
    "process",
    "read",
]
