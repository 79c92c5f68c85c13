"""Keeps PDFium in a child process, so that a crash or a hang costs one record and no worker."""

import atexit
import os
import signal
import socket
import struct
import subprocess
import sys
import threading
import time

import msgspec

from transforms.pdf.content import MEMORY_LIMIT_MB, Content, Reply
from transforms.record import BadRecordError

# The framing of multiprocessing.connection, which the child uses and which has no time limits.
_LENGTH = struct.Struct("!i")
_CHUNK_BYTES = 2**20
# Each thread gets a child of its own, so none waits on another's PDF. Few are worth keeping.
_MAX_IDLE = 2


class _Child:
    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        command = ["-m", "transforms.pdf.child", str(theirs.fileno()), str(os.getpid())]
        # A runner may have put this code on the path at run time.
        path = os.pathsep.join(entry or os.curdir for entry in sys.path)
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", *command],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=os.environ | {"PYTHONPATH": path},
            )

    def ask(self, pdf: bytes, due: float) -> bytes:
        """Return the reply, or raise TimeoutError, or ConnectionError if the child died."""
        self._allow_until(due)
        self._socket.sendall(_LENGTH.pack(len(pdf)) + pdf)
        (length,) = _LENGTH.unpack(self._receive(_LENGTH.size, due))
        return self._receive(length, due)

    def stop(self) -> int:
        """End the process, and return its exit code: minus the signal, if one ended it."""
        self.process.kill()
        self._socket.close()
        return self.process.wait()

    def _receive(self, length: int, due: float) -> bytes:
        received = bytearray()
        while len(received) < length:
            self._allow_until(due)
            chunk = self._socket.recv(min(length - len(received), _CHUNK_BYTES))
            if not chunk:
                raise ConnectionError
            received += chunk
        return bytes(received)

    def _allow_until(self, due: float) -> None:
        if (seconds := due - time.monotonic()) <= 0:
            raise TimeoutError
        self._socket.settimeout(seconds)


class Supervisor:
    """Starts a child when a PDF arrives, and keeps it for the next. Threads may share one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Child] = []

    def read(self, pdf: bytes, seconds: float) -> Content:
        """Return a PDF's content, or raise BadRecordError with the cause, within ``seconds``."""
        child = self._take()
        try:
            answer = child.ask(pdf, time.monotonic() + seconds)
        except TimeoutError:
            child.stop()
            cause = f"reading the PDF took longer than {seconds:g} s (see --record-timeout)"
            raise BadRecordError(cause) from None
        except ConnectionError:
            raise BadRecordError(_crash(child.stop())) from None
        except BaseException:  # interrupted in mid-request: its answer would go to the next PDF
            child.stop()
            raise
        self._put_back(child)
        reply = msgspec.msgpack.decode(answer, type=Reply)
        if reply.content is None:
            raise BadRecordError(reply.refusal)
        return reply.content

    def process_ids(self) -> list[int]:
        """Return the ids of the children that wait for a PDF."""
        with self._lock:
            return [child.process.pid for child in self._idle]

    def close(self) -> None:
        """End the waiting children. A later PDF starts another."""
        with self._lock:
            while self._idle:
                self._idle.pop().stop()

    def disown(self) -> None:
        """Forget the children, in a forked copy of the process that they belong to."""
        self._lock = threading.Lock()
        self._idle = []

    def _take(self) -> _Child:
        with self._lock:
            while self._idle:
                child = self._idle.pop()
                if child.process.poll() is None:
                    return child
                child.stop()  # it died while idle, which is no PDF's fault
        return _Child()

    def _put_back(self, child: _Child) -> None:
        with self._lock:
            if len(self._idle) < _MAX_IDLE:
                self._idle.append(child)
                return
        child.stop()


def _crash(code: int) -> str:
    ending = signal.strsignal(-code) if code < 0 else f"exit code {code}"
    return (
        f"the PDF reader crashed ({ending}): "
        f"the file may be damaged, or need more than {MEMORY_LIMIT_MB} MB"
    )


SUPERVISOR = Supervisor()
atexit.register(SUPERVISOR.close)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=SUPERVISOR.disown)
