"""Dates a record that has no page: by the crawler's word, checked against the URL."""

from transforms.article import Finding
from transforms.crawled import Crawled
from transforms.dates.choice import DateChoice
from transforms.dates.finding import read_date
from transforms.dates.reading import Reading
from transforms.dates.url_dates import date_in_url
from transforms.record import Note

CRAWLER_ESTIMATE = "crawler_estimate"

# How often each is right, roughly, on real crawled records.
_ALONE = 0.9
_CONFIRMED = 0.98
_CONTRADICTED = 0.5
_ESTIMATED = 0.3
_URL_ALONE = {"path": 0.9, "month": 0.9, "slug": 0.7}


def choose_crawler_date(crawled: Crawled, url: str | None, reading: Reading) -> DateChoice:
    """Take the crawler's date if it is one. The URL's comes before an estimate."""
    notes = []
    given = read_date(crawled.date_published, reading) if crawled.date_published else None
    if crawled.date_published and given is None:
        why = "not a date, or a placeholder"
        notes.append(Note("datePublished", crawled.date_published[:100], "crawler", why))
    in_url, shape = date_in_url(url) or (None, "")
    found = []
    if given:
        estimate = Finding(given, CRAWLER_ESTIMATE, _ESTIMATED)
        found.append(estimate if crawled.date_estimated else Finding(given, "crawler", _ALONE))
    if in_url and shape in _URL_ALONE:
        found.append(Finding(in_url, "url", _URL_ALONE[shape]))
    late = [one for one in found if reading.crawled and one.value.is_after(reading.crawled)]
    notes += [Note("datePublished", str(o.value), o.source, "later than the crawl") for o in late]
    found = [one for one in found if one not in late]
    if not found:
        return DateChoice(notes=tuple(notes))
    best, conflict, why = found[0], False, "the only date given"
    if len(found) == 2:
        other = found[1]
        apart = best.value.is_after(other.value) or other.value.is_after(best.value)
        if best.source == CRAWLER_ESTIMATE:
            if apart or other.value.day:
                best, other = other, best
            why = "a stated day comes before an estimate"
        elif apart:
            conflict = shape != "slug"
            best = Finding(best.value, best.source, _CONTRADICTED)
            why = "the crawler's date comes first, though the URL names another"
        else:
            confidence = _CONFIRMED if other.value.day else _ALONE
            best, why = Finding(best.value, best.source, confidence), "crawler and URL agree"
        notes.append(Note("datePublished", str(other.value), other.source, why))
    notes.insert(0, Note("datePublished", str(best.value), best.source, why, won=True))
    return DateChoice(best, conflict=conflict, notes=tuple(notes))
