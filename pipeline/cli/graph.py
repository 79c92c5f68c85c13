"""``newsprep graph``."""

import re
import signal

import click
import msgspec

from pipeline.analysis.site_graph.measures.names import MEASURES
from pipeline.cli.config import option
from pipeline.cli.flink_options import cluster_options
from pipeline.cli.sink_options import articles_database_option
from pipeline.runners.flink.options import Flink
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import (
    file_errors,
    joined,
    read_if_there,
    storage_of,
    whole_path,
)
from side_inputs.publishers.countries import country_code


def _names(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, (one.strip() for value in values for one in value.split(","))))


def _networks(ctx: click.Context, own: click.Parameter, values: tuple[str, ...]) -> tuple[int, ...]:
    found = [re.fullmatch(r"(?:as)? ?([0-9]{1,10})", one, re.I) for one in _names(ctx, own, values)]
    if not all(found):
        raise click.BadParameter("give the numbers of autonomous systems, such as AS13335")
    return tuple(int(one[1]) for one in found if one)


def _countries(
    ctx: click.Context, own: click.Parameter, values: tuple[str, ...]
) -> tuple[str, ...]:
    codes = {name: country_code(name) for name in _names(ctx, own, values)}
    for name in (name for name, code in codes.items() if not code):
        raise click.BadParameter(f"{name!r} is not a country's name or code")
    return tuple(filter(None, codes.values()))


class _StoredGraph(msgspec.Struct):
    """Enough of our ``graph.json`` to tell it from another program's."""

    format_version: int
    sites: int
    strong_components: int


def _holds_a_graph(folder: str) -> bool:
    from pipeline.analysis.site_graph.output.files import FORMAT_VERSION

    path = joined(folder, "graph.json")
    try:
        stored = msgspec.json.decode(read_if_there(path) or b"", type=_StoredGraph)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return False
    if stored.format_version > FORMAT_VERSION:
        raise CannotRunError(f"{path} was written by a later newsprep: upgrade this one")
    return True


@click.command("graph", epilog="Example: newsprep graph crawl -o graph --remove-top 10")
@click.argument("inputs", metavar="DIR|DATABASE|EDGES.csv...", nargs=-1, required=True)
# Not a shared option: NEWSPREP_OUTPUT, and "output" in newsprep.toml, name the folder of a run.
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    default="graph",
    show_default=True,
    help="The folder to write. An earlier graph in it is replaced.",
)
@option("--title", default="Who links to whom", help="The page's heading.")
@option(
    "--catalog",
    "catalogs",
    metavar="URL",
    multiple=True,
    help="Take hosting from this catalog too, beside a crawl's own.",
)
@option(
    "--publishers",
    "publisher_lists",
    metavar="FILE",
    multiple=True,
    help="Names the sites of which there is no article.",
)
@option(
    "--exclude",
    metavar="SITES",
    multiple=True,
    callback=_names,
    help="Leave these out of the graph, such as facebook.com.",
)
@option(
    "--rank-by",
    type=click.Choice(list(MEASURES)),
    default="pagerank",
    metavar="MEASURE",
    help="The column of sites.csv that --top and --remove-top go by.",
)
@option("--top", type=click.IntRange(0), metavar="N", default=15, help="Sites to print.")
@option(
    "--remove",
    metavar="SITES",
    multiple=True,
    callback=_names,
    help="Outage test: remove these sites.",
)
@option(
    "--remove-top",
    type=click.IntRange(0),
    metavar="N",
    default=0,
    help="Outage test: remove the top N.",
)
@option(
    "--remove-as",
    metavar="NUMBERS",
    multiple=True,
    callback=_networks,
    help="Outage test: remove what these autonomous systems host.",
)
@option(
    "--remove-country",
    metavar="CODES",
    multiple=True,
    callback=_countries,
    help="Outage test: remove what is hosted in these countries.",
)
@option(
    "--sample",
    type=click.IntRange(0),
    metavar="N",
    help="Search paths from N sites, or with 0 from all.  [default: by the graph's size]",
)
@option(
    "--seed",
    type=click.IntRange(0),
    metavar="N",
    default=0,
    help="For communities, samples, the layout and random removal.",
)
@articles_database_option
@cluster_options
def command(
    inputs: tuple[str, ...],
    output: str,
    title: str,
    catalogs: tuple[str, ...],
    publisher_lists: tuple[str, ...],
    exclude: tuple[str, ...],
    rank_by: str,
    top: int,
    remove: tuple[str, ...],
    remove_top: int,
    remove_as: tuple[int, ...],
    remove_country: tuple[str, ...],
    sample: int | None,
    seed: int,
    database: str | None,
    flink: Flink | None,
) -> None:
    """Map who links to whom, from runs, crawls, databases or edges (source,target[,weight])."""
    from pipeline.analysis.site_graph.analysis import analyse
    from pipeline.analysis.site_graph.inputs.gather import gather
    from pipeline.analysis.site_graph.output.files import FILES, write_files
    from pipeline.analysis.site_graph.output.words import describe
    from pipeline.analysis.site_graph.removal import Removal

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder = whole_path(output)
    with file_errors(f"write to {output}"):
        taken = [name for name in FILES if name in storage_of(folder).names(folder)]
        if taken and not _holds_a_graph(folder):
            raise click.UsageError(f"{joined(output, taken[0])} would be replaced: name another -o")
    removal = Removal(remove, remove_top, rank_by, remove_as, remove_country)
    with file_errors(f"write to {output}"):
        storage_of(folder).make_folder(folder)
        graph, facts = gather(inputs, folder, catalogs, exclude, publisher_lists, flink, database)
        analysis = analyse(graph, facts, removal, seed, sample)
        click.echo(describe(analysis, rank_by, top))
        write_files(analysis, folder, title)
    click.echo(f"Open {joined(output, 'graph.html')}. Beside it: {', '.join(FILES[:-1])}")
