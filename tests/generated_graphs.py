"""Generates site graphs like the web's: a few sites get most links, mostly from their own camp."""

import csv
from pathlib import Path

import numpy as np

_SITES_PER_CAMP = 60
_MOST_CAMPS = 24
_LINKS_LEAVING_CAMP = 0.12
_PLACES = ("harbour", "valley", "north", "river", "island", "metro", "coast", "border", "summit")
_TITLES = ("post", "times", "wire", "herald", "review", "courier", "report", "voice", "ledger")


def generated_links(sites: int, links: int, seed: int = 0) -> list[tuple[str, str, int]]:
    """Return exactly so many distinct weighted links, among exactly so many sites."""
    if not sites <= links <= sites * sites // 10:
        raise ValueError("links must be between sites and a tenth of their square")
    chance = np.random.default_rng(seed)
    camps = min(max(sites // _SITES_PER_CAMP, 2), _MOST_CAMPS)
    shares = 1 / np.arange(2, camps + 2)
    camp = np.sort(chance.choice(camps, sites, p=shares / shares.sum()))
    fame = np.concatenate(([0], np.cumsum(chance.pareto(1.3, sites).clip(0, sites / 20) + 0.2)))
    zeal = chance.lognormal(0, 1, sites)
    first, last = (fame[np.searchsorted(camp, camp, side)] for side in ("left", "right"))
    pairs: dict[tuple[int, int], None] = {}

    def link_from(sources: np.ndarray) -> None:
        leaves = chance.random(len(sources)) < _LINKS_LEAVING_CAMP
        low, high = np.where(leaves, 0, first[sources]), np.where(leaves, fame[-1], last[sources])
        targets = np.searchsorted(fame, chance.uniform(low, high), "right") - 1
        found = zip(sources.tolist(), targets.tolist(), strict=True)
        pairs.update((pair, None) for pair in found if pair[0] != pair[1])

    while len(silent := np.setdiff1d(np.arange(sites), [source for source, _ in pairs])):
        link_from(silent)
    while len(pairs) < links:
        link_from(chance.choice(sites, links - len(pairs), p=zeal / zeal.sum()))
    names = [_name(number) for number in chance.permutation(sites).tolist()]
    weights = chance.zipf(2.3, links).clip(1, 200).tolist()
    return [(names[a], names[b], weight) for (a, b), weight in zip(pairs, weights, strict=True)]


def _name(number: int) -> str:
    rest, place = divmod(number, len(_PLACES))
    rest, title = divmod(rest, len(_TITLES))
    return f"{_PLACES[place]}{_TITLES[title]}{rest or ''}.example"


def write_edge_list(path: Path, links: list[tuple[str, str, int]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("source", "target", "weight"), *links])
    return path
