"""``newsprep stories``."""

import contextlib
import signal
from typing import TYPE_CHECKING, get_args

import click

from pipeline.cli.config import option
from pipeline.cli.flink_options import cluster_options
from pipeline.cli.sink_options import anchored, workers_option
from pipeline.corpus import parts_of
from pipeline.output.formats import Format
from pipeline.runners.flink.options import Flink
from pipeline.runners.machine import workers_for
from side_inputs.platform.storage.paths import file_errors, joined, whole_path

if TYPE_CHECKING:
    from pipeline.analysis.stories.files import Summary

# One worker gets through about this much of stored articles.
_BYTES_A_SECOND = 8_000_000


@click.command("stories", epilog="Example: newsprep stories out -o stories --unique")
@click.argument("folders", metavar="DIR|DATABASE...", nargs=-1, required=True)
# Not a shared option: NEWSPREP_OUTPUT, and "output" in newsprep.toml, name a run's folder.
@click.option(
    "-o", "--output", metavar="OUT", default="stories", show_default=True, help="Where to write."
)
@option("--unique", is_flag=True, help="Also write the articles, with one for each story.")
@option(
    "--format",
    type=click.Choice(get_args(Format), case_sensitive=False),
    default="jsonl",
    help="The format of the articles that --unique writes.",
)
@option(
    "--database",
    metavar="URL",
    help="Also store the stories in this SQLite file or postgresql:// database.",
)
@workers_option
@cluster_options
def command(
    folders: tuple[str, ...],
    output: str,
    unique: bool,
    format: Format,
    database: str | None,
    workers: int | None,
    flink: Flink | None,
) -> None:
    """Find the articles that are duplicates or copies of others, and who published first."""
    from pipeline.analysis.stories.files import check_folder, write_files
    from pipeline.analysis.stories.found import described_stories
    from pipeline.analysis.stories.job import find_stories
    from pipeline.analysis.stories.steps import Job
    from pipeline.analysis.stories.work import work_folder

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, database = whole_path(output), anchored(database or None)
    parts = parts_of(folders, database)
    workers = workers or workers_for(sum(part.size for part in parts) / _BYTES_A_SECOND)
    with contextlib.ExitStack() as stack:
        stack.enter_context(file_errors(f"write to {output}"))
        check_folder(folder, parts, unique)
        if database:
            from pipeline.analysis.stories.table import store_stories, story_tables

            engine = stack.enter_context(story_tables(database))
        work = stack.enter_context(work_folder(folder, is_shared=bool(flink)))
        find_stories(Job(parts, work), workers, flink)
        summary = write_files(work, folder, format if unique else None)
        if database:
            store_stories(engine, (story for story, _ in described_stories(work)))
    click.echo(_described(summary, output, unique))


def _described(summary: "Summary", output: str, is_unique: bool) -> str:
    def counted(count: int, one: str, many: str = "") -> str:
        return f"{count:,} {one if count == 1 else many or one + 's'}"

    found = counted(summary.stories, "story", "stories")
    lines = [f"Found {found} among {counted(summary.articles, 'article')}"]
    if summary.stories:
        copies = counted(summary.copies, "copy", "copies")
        lines.append(f"  {counted(summary.duplicates, 'duplicate')} within an outlet")
        lines.append(f"  {copies} between outlets, {summary.uncredited:,} without credit")
    notes = (
        (summary.without_first, "story", "stories", "where nothing tells who was first"),
        (summary.repeats, "record", "", "of an article that was read already, counted once"),
        (summary.without_text, "article", "", "with no text, compared by address alone"),
        (summary.without_date, "article", "", "with no sure date"),
    )
    lines += [f"  {counted(*note[:3])} {note[3]}" for note in notes if note[0]]
    if is_unique:
        lines.append(f"Kept {counted(summary.unique, 'article')} in {joined(output, 'articles-*')}")
    names = (name for name in summary.files if not name.startswith("articles"))
    return "\n".join([*lines, *(joined(output, name) for name in names)])
