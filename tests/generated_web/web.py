"""Serves sites on loopback, from a thread."""

import asyncio
import functools
import socket
import ssl
import tempfile
import threading
from collections import Counter
from datetime import datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.generated_web.server import serve

LOOPBACK = "127.0.0.1"


class Web:
    """A context manager. Every reply waits ``delay`` seconds.

    The TLS server's certificate names ``secure.test`` alone, and is trusted only where
    SSL_CERT_FILE is ``certificate``.
    """

    def __init__(self, sites, delay=0.0):
        self.sites = {site.host: site for site in sites}
        self.delay = delay
        self.log = []

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self.certificate = _self_signed(Path(self._folder.name) / "secure.pem")
        self._sockets = {kind: socket.socket() for kind in ("http", "tls", "closed")}
        for kind, one in self._sockets.items():
            one.bind((LOOPBACK, 0))
            if kind != "closed":
                one.listen(1024)
        self.ports = {kind: one.getsockname()[1] for kind, one in self._sockets.items()}
        started = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._run(started),), daemon=True)
        self._thread.start()
        started.wait()
        return self

    def __exit__(self, *_):
        self._stop()
        self._thread.join()
        self._sockets["closed"].close()
        self._folder.cleanup()

    async def _run(self, started):
        stopped = asyncio.Event()
        self._stop = functools.partial(asyncio.get_running_loop().call_soon_threadsafe, stopped.set)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        answer = functools.partial(serve, self)
        servers = [
            await asyncio.start_server(answer, sock=self._sockets[kind], ssl=tls, backlog=1024)
            for kind, tls in (("http", None), ("tls", context))
        ]
        started.set()
        await stopped.wait()
        for server in servers:
            server.close()

    @property
    def seeds(self):
        return [site.url() for site in self.sites.values()]

    @property
    def resolve(self):
        """The values of --resolve that lead every name here."""
        apart = [site for site in self.sites.values() if site.port != "http"]
        rules = [(f"{www}{site.host}", site.port) for site in apart for www in ("", "www.")]
        return [f"{name}={LOOPBACK}:{self.ports[port]}" for name, port in [*rules, ("*", "http")]]

    @property
    def allow_hosts(self):
        return tuple(f"{LOOPBACK}:{port}" for port in self.ports.values())

    @property
    def options(self):
        """What ``newsprep crawl`` needs to reach this web, at full speed."""
        rules = [f"--resolve={rule}" for rule in self.resolve]
        return [*rules, f"--allow-host={','.join(self.allow_hosts)}", "--delay=0"]

    @property
    def articles(self):
        return {url: text for site in self.sites.values() for url, text in site.articles.items()}

    @property
    def links(self):
        """Each page's links to other sites, by the page's URL."""
        return {url: away for site in self.sites.values() for url, away in site.links.items()}

    @property
    def link_graph(self):
        pairs = (
            (page.split("/")[2], host)
            for page, away in self.links.items()
            for host in {url.split("/")[2] for url in away}
        )
        return dict(Counter(pairs))

    def asked(self, host):
        """Return the paths that were requested of a host, in order."""
        return [one.path for one in self.log if one.host == host]


def _self_signed(file):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=secure.test")
    years = datetime(2020, 1, 1), datetime(2120, 1, 1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *years)
    names = x509.SubjectAlternativeName([x509.DNSName("secure.test")])
    signed = builder.add_extension(names, critical=False).sign(key, hashes.SHA256())
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    file.write_bytes(
        signed.public_bytes(pem) + key.private_bytes(pem, form, serialization.NoEncryption())
    )
    return file
