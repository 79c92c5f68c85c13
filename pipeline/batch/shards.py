"""Shares the input files among workers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Part(NamedTuple):
    """One of the ``stripes`` among which a file's records are dealt in turn."""

    path: str
    size: int
    stripe: int = 0
    stripes: int = 1


class Shard(NamedTuple):
    """One worker's share."""

    number: int
    parts: tuple[Part, ...]

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts)


# A compressed file cannot be entered in the middle, so every worker reads a striped one whole.
# That is worth it only for a file large enough to unbalance them: this part of a fair share.
_STRIPE_ABOVE = 0.25


def plan_shards(files: Sequence[str], workers: int) -> list[Shard]:
    """Return a shard for each worker, with about the same work in each."""
    sizes = {path: Path(path).stat().st_size for path in files}
    large = sum(sizes.values()) / workers * _STRIPE_ABOVE
    shares: list[list[Part]] = [[] for _ in range(workers)]
    loads = [0] * workers
    for path, size in sizes.items():
        if size > large:
            for stripe, share in enumerate(shares):
                share.append(Part(path, size, stripe, workers))
        else:
            lightest = loads.index(min(loads))
            shares[lightest].append(Part(path, size))
            loads[lightest] += size
    return [Shard(number, tuple(share)) for number, share in enumerate(shares)]
