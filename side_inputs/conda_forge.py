"""Fetches pinned data packages from conda-forge, with no conda installed."""

import asyncio
import logging
import os
from pathlib import Path

from side_inputs.cache import cached_folder
from side_inputs.errors import CannotRunError

log = logging.getLogger("newsprep")


def channel() -> str:
    """Return the channel to fetch from: ``NEWSPREP_CONDA_CHANNEL`` names a mirror."""
    return os.environ.get("NEWSPREP_CONDA_CHANNEL") or "conda-forge"


def fetch_package(file_name: str, sha256: str) -> Path:
    """Return the unpacked folder of a ``noarch`` package, downloading it at first need."""
    name = file_name.removesuffix(".conda")
    return cached_folder(f"packages/{name}", lambda folder: _download(file_name, sha256, folder))


def _download(file_name: str, sha256: str, folder: Path) -> None:
    from rattler import Channel, Client
    from rattler.package_streaming import download_and_extract

    log.info("Fetching %s", file_name)
    url = f"{Channel(channel()).base_url.rstrip('/')}/noarch/{file_name}"
    try:
        digest, _ = asyncio.run(download_and_extract(Client(), url, folder, bytes.fromhex(sha256)))
    except Exception as error:  # rattler's errors share no base class
        raise CannotRunError(f"cannot fetch {url}: {error}") from error
    if bytes(digest).hex() != sha256:
        raise CannotRunError(f"{url} does not have the expected checksum")
