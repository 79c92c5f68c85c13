"""``newsprep report``."""

import contextlib
from pathlib import Path

import click

from pipeline.cli.sink_options import articles_database_option
from pipeline.corpus import is_database
from pipeline.results import REPORT_FILE, is_report
from side_inputs.platform.storage.paths import file_errors, is_url, joined, storage_of


@click.command("report", epilog="Example: newsprep report out")
@click.argument("folder", metavar="DIR|DATABASE")
# Not a shared option: NEWSPREP_OUTPUT, and "output" in newsprep.toml, name a folder.
@click.option("-o", "--output", metavar="FILE", help="Where to write.  [default: DIR/report.html]")
@articles_database_option
def command(folder: str, output: str | None, database: str | None) -> None:
    """Chart a run, a crawl, a stream's folder or a database on one self-contained HTML page."""
    from pipeline.analysis.report.page import report_of
    from pipeline.analysis.report.reading import read_run
    from pipeline.analysis.report.tables import write_tables

    if is_database(folder):
        from pipeline.database.address import database_url, shown

        whole, path = shown(database_url(folder)), output or REPORT_FILE
    elif not is_url(folder) and Path(folder).is_file():
        raise click.UsageError(f"{folder} is a file: name the folder that -o was given")
    else:
        whole = folder if is_url(folder) else str(Path(folder).resolve())
        path = output or joined(folder, REPORT_FILE)
    run = read_run(folder, database)
    with contextlib.closing(run.tally.counts):
        page, tables = report_of(whole.rstrip("/").rpartition("/")[2], run)
    with file_errors(f"write {path}"):
        if _is_in_the_way(path):
            raise click.UsageError(f"{path} is no report, and would be replaced: name another -o")
        storage_of(path).write(path, page.encode(errors="replace"))
        write_tables(path, tables)
    click.echo(path)


def _is_in_the_way(path: str) -> bool:
    with contextlib.suppress(FileNotFoundError), storage_of(path).open(path) as file:
        return bool(file.read(1)) and not is_report(path)
    return False
