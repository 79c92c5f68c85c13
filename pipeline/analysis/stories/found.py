"""The last steps: groups the links into stories, and describes each story."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from pipeline.analysis.stories.catalog import Articles, catalog_of
from pipeline.analysis.stories.work import Work
from transforms.article import Article
from transforms.stories.grouping import group
from transforms.stories.story import Story, story_of

# A task describes stories with about this many members in all.
_MEMBERS_A_TASK = 5000

_Described = list[tuple[Story, list[int]]]


class Found(NamedTuple):
    """A story, and the article of each of its members, which is read when it is asked for."""

    story: Story
    articles: Sequence[Article]


def group_articles(work: Work, link_files: int) -> int:
    """Store the stories' members, the largest story first, and return in how many files."""
    places = catalog_of(work).places
    links = np.concatenate([work.load(f"links-{at}") for at in range(link_files)])
    roots = group(links, places["start"], places["end"])
    sizes = np.bincount(roots)[roots]
    members = np.flatnonzero(sizes > 1)
    members = members[np.lexsort((roots[members], -sizes[members]))]
    starts = np.flatnonzero(np.diff(roots[members].astype(np.int64), prepend=-1))
    cuts = starts[np.unique(starts // _MEMBERS_A_TASK, return_index=True)[1]][1:]
    for number, some in enumerate(np.split(members, cuts)):
        work.save(f"members-{number}", np.column_stack((roots[some], some)))
    work.write("story-files", b"%d" % (len(cuts) + 1))
    return len(cuts) + 1


def describe_stories(work: Work, number: int) -> None:
    catalog, described = catalog_of(work), _Described()
    rows = work.load(f"members-{number}").tolist()
    for _, some in itertools.groupby(rows, key=lambda row: row[0]):
        numbers = [row[1] for row in some]
        story, order = story_of(Articles(catalog, numbers))
        described.append((story, [numbers[at] for at in order]))
    work.write(f"stories-{number}", msgspec.json.encode(described))


def described_stories(work: Work) -> Iterator[tuple[Story, list[int]]]:
    """Yield each story, the largest first, with its members' numbers in the catalog."""
    for number in range(int(work.read("story-files"))):
        yield from msgspec.json.decode(work.read(f"stories-{number}"), type=_Described)


def found_stories(work: Work) -> Iterator[Found]:
    """Yield each story, the largest first."""
    for story, numbers in described_stories(work):
        yield Found(story, Articles(catalog_of(work), numbers))
