"""Made-up reports, in words that no two of them share by chance."""

import random

from transforms.article import Article

LATIN = "abcdefghijklmnopqrstuvwxyz"


def report(seed, paragraphs=8, letters=LATIN, space=" ", word=(3, 8)):
    """Return paragraphs of 30 words. A longer report starts with the shorter of the same seed."""
    chance = random.Random(str(seed))

    def paragraph():
        words = ("".join(chance.choices(letters, k=chance.randint(*word))) for _ in range(30))
        return space.join(words).capitalize() + "."

    return "\n\n".join(paragraph() for _ in range(paragraphs))


def part(text, start, end=None):
    return "\n\n".join(text.split("\n\n")[start:end])


def joined(*texts):
    return "\n\n".join(texts)


def article(name, text, date=None, **fields):
    """The name up to any hyphen is its outlet's."""
    url = f"https://{name.partition('-')[0]}.example/news/{name}-101"
    given = {"identifier": name, "url": url, "article_body": text, "date_published": date}
    return Article(**given | fields)


def write_run(folder, articles, files=1):
    from msgspec.json import encode

    folder.mkdir(parents=True)
    for number in range(files):
        lines = (encode(one) + b"\n" for one in articles[number::files])
        (folder / f"articles-{number:05}.jsonl").write_bytes(b"".join(lines))
    return folder
