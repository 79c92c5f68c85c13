"""Known outlets, by domain."""

import msgspec


class Publisher(msgspec.Struct, frozen=True):
    """An outlet. ``country`` is an ISO 3166-1 alpha-2 code."""

    name: str
    domains: tuple[str, ...]
    country: str | None = None


class PublisherList:
    """The outlets that stages know. It is pickled to travel with the job."""

    def __init__(self, publishers: tuple[Publisher, ...] = ()) -> None:
        self.publishers = publishers

    def find(self, host: str) -> Publisher | None:
        """Return the outlet that a host belongs to."""
        return next((one for one in self.publishers if host in one.domains), None)
