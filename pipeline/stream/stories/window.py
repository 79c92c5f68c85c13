"""How long articles are remembered, and in which database."""

import hashlib
from dataclasses import dataclass, field

import platformdirs

DAYS = 7.0
# A week of a million articles a day, with room to spare.
MOST_ARTICLES = 10_000_000
_DAY_SECONDS = 86_400


@dataclass(frozen=True)
class Window:
    """An article stays for ``days`` after it came, or until ``most_articles`` have followed it.

    ``database`` is an SQLite path or a PostgreSQL URL. With None, the stream takes ``own_file``.
    """

    database: str | None = field(default=None, repr=False)
    days: float = DAYS
    most_articles: int = MOST_ARTICLES

    @property
    def seconds(self) -> float:
        return self.days * _DAY_SECONDS


def own_file(topic: str, topic_id: str) -> str:
    """Return where a stories topic's window is kept. It is not in the cache, which may be deleted.

    The path is the same from any working folder, and differs for a namesake at another broker.
    """
    digest = hashlib.sha256(topic_id.encode()).hexdigest()[:12]
    folder = platformdirs.user_state_path("newsprep").absolute()
    return str(folder / "stories" / f"{topic[:100]}-{digest}.sqlite")
