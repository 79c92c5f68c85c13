"""NetworkX's answer for each measure of ``newsprep graph``, under the same definition."""

from collections.abc import Callable, Iterable
from typing import Any

import networkx as nx

Scores = dict[str, float]
# NetworkX's default tolerances stop its iterations at about four digits.
_PRECISE: dict[str, Any] = {"tol": 1e-13, "max_iter": 100_000}

BY_SITE: dict[str, Callable[[Any], Scores]] = {
    "pagerank": lambda web: nx.pagerank(web, alpha=0.85, weight="weight", **_PRECISE),
    "in_degree": lambda web: dict(web.in_degree()),
    "out_degree": lambda web: dict(web.out_degree()),
    "degree": lambda web: dict(web.degree()),
    "in_weight": lambda web: dict(web.in_degree(weight="weight")),
    "out_weight": lambda web: dict(web.out_degree(weight="weight")),
    "authority": lambda web: nx.hits(web, **_PRECISE)[1],
    "hub": lambda web: nx.hits(web, **_PRECISE)[0],
    "betweenness": nx.betweenness_centrality,
    "closeness": nx.closeness_centrality,
    "eigenvector": lambda web: nx.eigenvector_centrality(web, weight="weight", **_PRECISE),
}


def web_of(links: Iterable[tuple[str, str, float]]) -> Any:
    web = nx.DiGraph()
    web.add_weighted_edges_from(links)
    return web


def without_direction(web: Any) -> Any:
    """Unlike ``to_undirected``, add the weights of the two directions."""
    plain = nx.Graph()
    plain.add_nodes_from(web)
    for source, target, weight in web.edges(data="weight"):
        known = plain.get_edge_data(source, target, {"weight": 0})["weight"]
        plain.add_edge(source, target, weight=known + weight)
    return plain


def groups_in(numbers: dict[str, Any]) -> set[frozenset[str]]:
    return set(map(frozenset, nx.utils.groups(numbers).values()))


def components(web: Any) -> dict[str, set[frozenset[str]]]:
    return {
        "component": set(map(frozenset, nx.weakly_connected_components(web))),
        "strong_component": set(map(frozenset, nx.strongly_connected_components(web))),
    }


def overall(web: Any, communities: dict[str, Any]) -> Scores:
    rows = nx.all_pairs_shortest_path_length(web)
    lengths = [length for _, row in rows for length in row.values() if length]
    return {
        "density": nx.density(web),
        "reciprocity": nx.overall_reciprocity(web),
        "modularity": nx.community.modularity(without_direction(web), groups_in(communities)),
        "average": sum(lengths) / len(lengths),
        "longest": max(lengths),
        "reachable": len(lengths) / (len(web) * (len(web) - 1)),
    }
