"""``newsprep serve`` in a process of its own, on a free loopback port."""

import atexit
import contextlib
import functools
import http.client
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[3]
SERVE = [sys.executable, "-m", "pipeline", "serve"]
# Generous, for a loaded machine. Nothing waits this long unless it fails.
PATIENCE = 300
KEY = "sésame-7"
SMALL_LIMIT = 20_000


class Reply(NamedTuple):
    status: int
    body: object


class Service:
    """A context manager. Requests carry ``key``, unless they are given ``headers``."""

    def __init__(self, *arguments, env=None, key=None, port=("--port", "0")):
        self._command = [*SERVE, *port, *arguments]
        self._env = os.environ | (env or {}) | ({"NEWSPREP_API_KEY": key} if key else {})
        self.headers = {"api_key": key.encode()} if key else {}

    def __enter__(self):
        ready = self._launch(lambda: re.search(r"Ready at http://127.0.0.1:(\d+)", self.log))
        self.port = int(ready[1])
        return self

    @contextlib.contextmanager
    def launched(self, port):
        """Enter as soon as it listens on the port that it was given, before it is ready."""

        def listens():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        self.port = port
        self._launch(listens)
        try:
            yield
        finally:
            self.__exit__()

    def _launch(self, condition):
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115 - closed on leaving
        self.process = subprocess.Popen(self._command, env=self._env, cwd=ROOT, stderr=self._log)
        deadline = time.monotonic() + PATIENCE
        while not (answer := condition()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise AssertionError(f"the service did not start: {self.log}")
            time.sleep(0.05)
        return answer

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self._log.close()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def connection(self):
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE))

    def ask(self, method, path, body=None, headers=None):
        with self.connection() as connection:
            connection.request(method, path, body, self.headers if headers is None else headers)
            return reply_on(connection)

    def get(self, path, headers=None):
        return self.ask("GET", path, headers=headers)

    def post(self, path, body=b"", headers=None):
        """Send bytes as they are, and anything else as JSON."""
        payload = body if isinstance(body, bytes) else json.dumps(body).encode()
        return self.ask("POST", path, payload, headers)


def reply_on(connection):
    response = connection.getresponse()
    content = response.read()
    is_json = response.getheader("Content-Type") == "application/json"
    return Reply(response.status, json.loads(content) if is_json else content.decode())


def _kept(service):
    atexit.register(service.__exit__)
    return service.__enter__()


@functools.cache
def open_service():
    """One for the session: no key, no broker, and leave to fetch from the tests' own servers."""
    return _kept(Service("--allow-host", "127.0.0.1", "--allow-origin", "https://desk.example"))


@functools.cache
def locked_service():
    """One for the session: a key, a small size limit, and no host allowed."""
    return _kept(Service("--max-record-bytes", str(SMALL_LIMIT), key=KEY))
