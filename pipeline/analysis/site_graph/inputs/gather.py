"""Makes one graph of all the inputs, with what is known of each site."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from pipeline.analysis.site_graph.facts import Facts
from pipeline.analysis.site_graph.graph import Links, SiteGraph
from pipeline.analysis.site_graph.inputs.edge_list import read_edge_list
from pipeline.corpus import ArticlesElsewhereError, Part, is_database, parts_of
from pipeline.crawl.catalog.site import CatalogSite
from pipeline.crawl.catalog.store import CATALOG_FILE, open_catalog, read_sites
from pipeline.crawl.urls import site_of_server
from pipeline.output.stored import is_article_file
from pipeline.results import LINKS_FILE, result_files, sink_of
from pipeline.runners.flink.options import Flink
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, is_url, joined, storage_of, whole_path
from side_inputs.publishers.files import load_publishers

log = logging.getLogger("newsprep")


def gather(
    inputs: Sequence[str],
    scratch: str,
    catalogs: Sequence[str] = (),
    left_out: Collection[str] = (),
    publisher_lists: Sequence[str] = (),
    flink: Flink | None = None,
    database: str | None = None,
) -> tuple[SiteGraph, list[Facts]]:
    """``inputs`` are the folders of runs and crawls, databases, and edge lists."""
    links, facts = Links(), dict[str, Facts]()
    folders = [name for name in inputs if not _is_edge_list(name)]
    for path in dict.fromkeys(name for name in inputs if name not in folders):
        read_edge_list(path, links)
    if files := list(dict.fromkeys(one for name in folders for one in _files_in(name, database))):
        from pipeline.analysis.site_graph.inputs.job import site_tallies

        for tally in site_tallies(files, scratch, flink):
            links.add_site(tally.site)
            facts[tally.site] = tally.facts()
            for target, pages in tally.cites.items():
                links.add(tally.site, target, pages)
    on_disk = (folder for folder in folders if not is_url(folder))
    own = [joined(name, CATALOG_FILE) for name in on_disk if Path(name, CATALOG_FILE).exists()]
    catalog = _catalog([*own, *catalogs])
    moved = _moved(catalog)
    graph = links.graph(moved, left_out)
    if not graph.size:
        raise CannotRunError("the input names no site: it has no links, and no article with a URL")
    former = defaultdict(list)
    for old, new in sorted(moved.items()):
        former[new].append(old)
    publishers, known = load_publishers(publisher_lists), []
    for site in graph.sites:
        one = replace(facts.get(site, Facts()), redirected_from=tuple(former.get(site, ())))
        if not one.publisher and "/" not in site and (listed := publishers.find(site)):
            one = replace(one, publisher=listed.name, country=listed.country)
        known.append(_hosted(one, catalog[site]) if site in catalog else one)
    return graph, known


def _is_edge_list(name: str) -> bool:
    if is_database(name):
        return False
    if is_url(name):
        return name.lower().endswith((".csv", ".tsv", ".txt")) and not is_article_file(name)
    if not Path(name).exists():
        raise CannotRunError(f"cannot read {name}: no such file or folder")
    return not Path(name).is_dir() and not is_article_file(name)


def _files_in(folder: str, database: str | None) -> list[Part | str]:
    """A crawl that sent its pages to Kafka, or that is under way, has only links."""
    if is_database(folder):
        return [*parts_of([folder])]
    of_crawl = joined(whole_path(folder), "links")
    with file_errors(f"read {folder}"):
        names = storage_of(of_crawl).names(of_crawl)
        has_files = result_files(folder, storage_of(folder).names(folder), "articles")
        has_articles = has_files or sink_of(folder)[0]
    links = [joined(of_crawl, name) for name in sorted(names) if LINKS_FILE.fullmatch(name)]
    try:
        return [*links, *(parts_of([folder], database) if has_articles or not links else ())]
    except ArticlesElsewhereError as error:
        if not links:
            raise
        log.warning("The graph has the crawl's links alone, since %s", error)
        return [*links]


def _catalog(urls: Sequence[str]) -> dict[str, CatalogSite]:
    """A site's own entry stands for it before those of its subdomains."""
    found: dict[str, CatalogSite] = {}
    for url in urls:
        with open_catalog(url, create=False) as engine, engine.connect() as connection:
            for name, site in read_sites(connection).items():
                key = site_of_server(name) or name
                if key == name or (key not in found and site.state == "alive"):
                    found[key] = site
    return found


def _moved(catalog: dict[str, CatalogSite]) -> dict[str, str]:
    """Return where each redirected site ends up. Those that go round in a circle stay."""
    steps = {
        name: site_of_server(site.redirected_to) or name
        for name, site in catalog.items()
        if site.redirected_to
    }
    moved = {}
    for name in steps:
        way = [name]
        while way[-1] in steps and steps[way[-1]] not in way:
            way.append(steps[way[-1]])
        if way[-1] not in steps:
            moved[name] = way[-1]
    return moved


def _hosted(facts: Facts, site: CatalogSite) -> Facts:
    return replace(
        facts,
        language=facts.language or site.language,
        address=site.address,
        hosting_country=site.hosting_country,
        asn=site.asn,
        network=site.network,
    )
