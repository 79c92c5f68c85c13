"""Real servers on loopback, well and badly behaved.

    with MockServer({"/a": reply(b"hello"), "/slow": hang}) as server:
        WebClient(allow_hosts=(server.host,)).get(server.url("/a"))
        assert server.paths == ["/a"]

A route is a function of the request handler. It is found by the path with its query, then by the
path alone, then under "*". ``server.routes`` may be changed while the server runs.
"""

import contextlib
import json
import socket
import socketserver
import struct
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes
    at: float


class LoopbackServer(socketserver.ThreadingTCPServer):
    """Serves on a free port inside a ``with`` block. Handlers that wait watch ``closing``."""

    daemon_threads = True
    request_queue_size = 1024
    host = "127.0.0.1"

    def __init__(self, handler):
        super().__init__((self.host, 0), handler)
        self.port = self.server_address[1]
        self.address = f"{self.host}:{self.port}"
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def finish_request(self, request, client_address):
        with contextlib.suppress(OSError):  # clients are meant to hang up on bad servers
            super().finish_request(request, client_address)


class MockServer(LoopbackServer):
    """An HTTP server, or with an SSLContext an HTTPS one, that keeps its ``requests``."""

    def __init__(self, routes=None, tls=None):
        super().__init__(_Handler)
        self.routes = dict(routes or {})
        self.requests = []
        self._scheme = "https" if tls else "http"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def url(self, path=""):
        return f"{self._scheme}://{self.address}{path}"

    @property
    def paths(self):
        return [request.path for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def _answer(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.command, self.path, headers, self.body, time.monotonic())
        self.server.requests.append(request)
        routes = self.server.routes
        route = routes.get(self.path) or routes.get(self.path.partition("?")[0]) or routes.get("*")
        (route or reply(b"not found", 404))(self)

    do_GET = do_HEAD = do_POST = do_PUT = _answer  # noqa: N815

    def log_message(self, *_):
        pass


def reply(body=b"", status=200, headers=None, delay=0):
    """Answer with bytes or text. A Content-Length in ``headers`` may lie, or be None for none."""
    content = body.encode() if isinstance(body, str) else body

    def route(handler):
        handler.server.closing.wait(delay)
        handler.send_response(status)
        for name, value in ({"Content-Length": len(content)} | (headers or {})).items():
            if value is not None:
                handler.send_header(name, str(value))
        handler.end_headers()
        if handler.command != "HEAD":
            handler.wfile.write(content)

    return route


def json_reply(value, status=200, delay=0):
    return reply(json.dumps(value), status, {"Content-Type": "application/json"}, delay)


def redirect(location, status=302):
    return reply(status=status, headers={"Location": location})


def in_turn(*routes):
    """Answer each request with the next route, and all later ones with the last."""
    waiting = list(routes)
    return lambda handler: (waiting.pop(0) if len(waiting) > 1 else waiting[0])(handler)


def hang(handler):
    handler.server.closing.wait()


def reset(handler):
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    handler.rfile.close()
    handler.connection.close()


def drip(start=b"HTTP/1.0 200 OK\r\n\r\n"):
    """Send ``start``, then a byte at a time without end, too often for a socket's timeout."""

    def route(handler):
        handler.wfile.write(start)
        while not handler.server.closing.wait(0.02):
            handler.wfile.write(b"x")

    return route


def flood(start=b"HTTP/1.0 200 OK\r\n\r\n"):
    """Send ``start``, then zeros without end, as fast as they are read."""

    def route(handler):
        handler.wfile.write(start)
        while not handler.server.closing.is_set():
            handler.wfile.write(bytes(2**16))

    return route


def gzip_bomb(start=b"", megabytes=1024):
    """Answer with a thousandth of what the body inflates to: ``start``, then zeros."""
    deflater = zlib.compressobj(wbits=31)
    head = deflater.compress(start) + deflater.flush(zlib.Z_FULL_FLUSH)
    megabyte = deflater.compress(bytes(2**20)) + deflater.flush(zlib.Z_FULL_FLUSH)
    return reply(head + megabyte * megabytes, headers={"Content-Encoding": "gzip"})


@contextlib.contextmanager
def refusing_port():
    """Hold a loopback port on which nothing listens."""
    with socket.socket() as held:
        held.bind((LoopbackServer.host, 0))
        yield held.getsockname()[1]
