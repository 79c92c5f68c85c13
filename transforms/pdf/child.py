"""The process in which PDFium runs. It answers each PDF on a socket with a Reply.

It must start quickly, so nothing that it imports may import Beam.
"""

import contextlib
import os
import resource
import signal
import sys
import threading
import time
from multiprocessing.connection import Connection

import msgspec

from transforms.pdf.content import MEMORY_LIMIT_MB, Reply
from transforms.pdf.library import UnreadableError, read_content

_PARENT_POLL_SECONDS = 0.5


def main(descriptor: int, parent: int) -> None:
    """Answer requests until the parent closes the socket, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()
    for limit, value in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, MEMORY_LIMIT_MB << 20)):
        with contextlib.suppress(ValueError, OSError):  # a stricter limit is in force already
            resource.setrlimit(limit, (value, value))
    channel = Connection(descriptor)
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            channel.send_bytes(msgspec.msgpack.encode(_answer(channel.recv_bytes())))


def _leave_with(parent: int) -> None:
    # ctypes lets go of the interpreter during a call, so this runs even while PDFium hangs.
    # Linux's signal on a parent's death follows the thread that started us, which may end first.
    while os.getppid() == parent:
        time.sleep(_PARENT_POLL_SECONDS)
    os._exit(1)


def _answer(pdf: bytes) -> Reply:
    try:
        return Reply(read_content(pdf))
    except UnreadableError as error:
        return Reply(refusal=str(error))
    except MemoryError:
        return Reply(refusal=f"the PDF needs more than {MEMORY_LIMIT_MB} MB to read")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
