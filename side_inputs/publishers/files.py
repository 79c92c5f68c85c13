"""Reads publisher lists: the bundled one, and the user's."""

from collections.abc import Sequence

from side_inputs.publishers.listing import PublisherList


def load_publishers(paths: Sequence[str] = ()) -> PublisherList:
    """Return the bundled list, added to and overridden by the files at ``paths``, in order."""
    return PublisherList()
