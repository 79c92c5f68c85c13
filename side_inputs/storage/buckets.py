"""Checks a bucket before Beam is let at it.

Beam takes a wrong address or missing credentials for a passing fault, and tries for hours.
"""

import importlib.util
from typing import Any

from apache_beam.io.filesystems import FileSystems

from side_inputs.errors import CannotRunError

# For each scheme, the extra that it needs and a module that comes with that.
_EXTRAS = {"s3": ("s3", "boto3"), "gs": ("gcs", "google.cloud.storage")}
_ANSWER_SECONDS = 10


def check_bucket(scheme: str, bucket: str) -> None:
    """Raise CannotRunError, with the remedy, unless the bucket can be listed."""
    if scheme in _EXTRAS and not _is_installed(_EXTRAS[scheme][1]):
        extra = _EXTRAS[scheme][0]
        raise CannotRunError(
            f'{scheme}:// paths need the {extra} extra: pip install "newsprep[{extra}]"'
        )
    try:
        FileSystems.get_filesystem(f"{scheme}://{bucket}/")
    except ValueError as error:
        raise CannotRunError(
            f"{scheme}:// paths are not supported: name a file, or use s3:// or gs://"
        ) from error
    try:
        if scheme == "s3":
            s3_client().list_objects_v2(Bucket=bucket, MaxKeys=1)
        elif scheme == "gs":
            _list_in_gcs(bucket)
    except Exception as error:  # each store's client has errors of its own
        # Rights may end at a prefix. A refusal is an answer, and Beam does not retry those.
        answer = getattr(error, "response", None)
        denied = isinstance(answer, dict) and answer.get("Error", {}).get("Code") == "AccessDenied"
        if not denied and getattr(error, "code", None) != 403:
            raise CannotRunError(f"cannot reach {scheme}://{bucket}: {error}") from error


def s3_client() -> Any:
    """Return a client that is set up as Beam's is: by AWS's own variables and files."""
    import boto3
    from botocore.config import Config

    impatient = Config(
        connect_timeout=_ANSWER_SECONDS, read_timeout=_ANSWER_SECONDS, retries={"max_attempts": 1}
    )
    return boto3.session.Session().client("s3", config=impatient)


def _list_in_gcs(bucket: str) -> None:
    gcsio: Any = importlib.import_module("apache_beam.io.gcp.gcsio")
    client = gcsio.GcsIO().client
    list(client.list_blobs(bucket, max_results=1, timeout=_ANSWER_SECONDS, retry=None))


def _is_installed(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except ModuleNotFoundError:
        return False
