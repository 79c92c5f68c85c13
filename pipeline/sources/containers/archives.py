"""Reads the members of a zip, a tar or a WACZ. A member that is damaged fails alone."""

import contextlib
from collections.abc import Callable, Iterator
from typing import BinaryIO

from msgspec.structs import replace

from pipeline.sources.containers.choice import reasons_to_skip
from pipeline.sources.containers.members import ERRORS, Archive, Member
from pipeline.sources.containers.unpacking import Room, TooMuchError, unpacked
from pipeline.sources.own_results import OWN_RESULTS
from pipeline.sources.skipped import Skipped
from pipeline.sources.suffixes import KINDS_READ
from transforms.decode.fields import encodable
from transforms.message import Message, Place

Found = Iterator[Message | Skipped]
# Reads a file, given its name.
Read = Callable[[str, BinaryIO], Found]

_MAX_NAME_CHARS = 1000


def archive_messages(path: str, archive: Archive, read: Read, room: Room | None) -> Found:
    """Yield what the members hold. ``room`` is None for a tar, which is counted as a whole."""
    reason_to_skip, last, has_any = reasons_to_skip(archive.names), None, False
    try:
        for member in archive.members:
            name = encodable(member.name[-_MAX_NAME_CHARS:])
            if why := reason_to_skip(name) or (None if member.chunks else "links"):
                yield Skipped(why)
                continue
            has_any = True
            for found in _read(member._replace(name=name), read, room):
                if isinstance(found, Message):
                    last, found = name, replace(found, place=_inside(path, name, found.place))
                yield found
    except ERRORS as error:
        fault = f"the rest of the archive cannot be read: {error}"
        yield Message(None, Place(path, onwards=True, after=last), fault=fault)
        return
    if not has_any:
        why = f"the archive holds no file that is named as {KINDS_READ}"
        if any(reason_to_skip(name) == OWN_RESULTS for name in archive.names):
            why = "the archive holds only a run's results: unpack it, and name the files to read"
        yield Message(None, Place(path, onwards=True), fault=why)


def _read(member: Member, read: Read, room: Room | None) -> Found:
    with contextlib.ExitStack() as stack:
        try:
            if room:
                room.take(member.size)  # zipfile gives no more than that
            file = stack.enter_context(unpacked(member.chunks() if member.chunks else ()))
        except (*ERRORS, TooMuchError) as error:
            if not room:
                raise  # in a tar, the next member cannot be found either
            fault = f"the file cannot be unpacked: {error}"
            yield Message(None, Place(member.name, onwards=True), fault=fault)
            return
        yield from read(member.name, file)


def _inside(path: str, name: str, place: Place) -> Place:
    member = f"{name}/{place.member}" if place.member else name
    return replace(place, file=path, member=member, after=place.after and f"{name}/{place.after}")
