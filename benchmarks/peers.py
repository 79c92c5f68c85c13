"""The peers, each giving an article in our dialect so that one scorer judges all."""

from collections.abc import Callable
from urllib.parse import urljoin

import newspaper
import rs_trafilatura
import trafilatura
import turbohtml
from resiliparse.extract.html2text import extract_plain_text

from benchmarks.measuring import Row


def with_trafilatura(page: Row) -> Row:
    found = trafilatura.bare_extraction(
        page["html"], url=page["url"], with_metadata=True, include_comments=False
    )
    if found is None:
        return {}
    return {
        "headline": found.title,
        "articleBody": found.text,
        "authors": (found.author or "").split("; "),
        "datePublished": found.date,
        "topImage": found.image,
    }


def with_newspaper(page: Row) -> Row:
    article = newspaper.Article(page["url"], fetch_images=False)
    article.download(input_html=page["html"], ignore_read_more=True)
    article.parse()
    return {
        "headline": article.title,
        "articleBody": article.text,
        "authors": article.authors,
        "datePublished": article.publish_date and article.publish_date.isoformat(),
        "topImage": article.top_image,
    }


def with_resiliparse(page: Row) -> Row:
    return {"articleBody": extract_plain_text(page["html"], main_content=True, alt_texts=False)}


def with_rs_trafilatura(page: Row) -> Row:
    found = rs_trafilatura.extract(page["html"], url=page["url"], include_images=True)
    return {
        "headline": found.title,
        "articleBody": found.main_content,
        "authors": (found.author or "").split("; "),
        "datePublished": found.date,
        "topImage": next((image.src for image in found.images if image.is_hero), None),
    }


def with_turbohtml(page: Row) -> Row:
    found = turbohtml.parse(page["html"], positions=False).article()
    return {
        "headline": found.title,
        "articleBody": found.text,
        "authors": [found.byline] if found.byline else [],
        "datePublished": found.date,
        "topImage": found.image and urljoin(page["url"], found.image),
    }


PEERS: dict[str, Callable[[Row], Row]] = {
    "trafilatura": with_trafilatura,
    "newspaper4k": with_newspaper,
    "rs-trafilatura": with_rs_trafilatura,
    "turbohtml": with_turbohtml,
    "resiliparse": with_resiliparse,
}
