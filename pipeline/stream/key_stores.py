"""Reads the key and trust stores of Java's Kafka client (JKS, PKCS#12, PEM) as PEM."""

import hashlib
import io
import ssl
from pathlib import Path
from typing import NamedTuple

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import pkcs12

from side_inputs.errors import CannotRunError

_JKS_MAGIC = b"\xfe\xed\xfe\xed"
_JKS_KEY_ENTRY = 1
_SHA1_BYTES = 20


class Store(NamedTuple):
    """Certificates, the key's own first, and the private key if there is one."""

    certificates: str
    key: str | None = None


def read_store(path: str, password: str | None, key_password: str | None = None) -> Store:
    """Read a store, whose format is told by its content, as Java does."""
    try:
        data = Path(path).read_bytes()
        if data.startswith(_JKS_MAGIC):
            return _read_jks(data, key_password or password)
        if b"-----BEGIN " in data:
            text = data.decode(errors="replace")
            return Store(text, text if "PRIVATE KEY-----" in text else None)
        return _read_pkcs12(data, password)
    except OSError as error:
        raise CannotRunError(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise CannotRunError(
            f"cannot open {path}: the password is wrong, or it is not JKS, PKCS#12 or PEM"
        ) from error


def _read_pkcs12(data: bytes, password: str | None) -> Store:
    key, own, others = pkcs12.load_key_and_certificates(data, (password or "").encode() or None)
    chain = [one.public_bytes(serialization.Encoding.PEM) for one in (own, *others) if one]
    return Store(b"".join(chain).decode(), _key_as_pem(key) if key else None)


def _read_jks(data: bytes, key_password: str | None) -> Store:
    stream = io.BytesIO(data[len(_JKS_MAGIC) + 4 :])  # after the version

    def number(size: int) -> int:
        raw = stream.read(size)
        if len(raw) < size:
            raise ValueError("cut short")
        return int.from_bytes(raw)

    def certificate() -> str:
        stream.read(number(2))  # its type, always X.509
        return ssl.DER_cert_to_PEM_cert(stream.read(number(4)))

    trusted, keys = [], []
    for _ in range(number(4)):
        kind = number(4)
        stream.read(number(2) + 8)  # the alias and the date
        if kind == _JKS_KEY_ENTRY:
            protected = stream.read(number(4))
            keys.append((protected, "".join(certificate() for _ in range(number(4)))))
        else:
            trusted.append(certificate())
    if keys and key_password:
        return Store(keys[0][1], _recover_jks_key(keys[0][0], key_password))
    return Store("".join([*trusted, *(chain for _, chain in keys)]))


def _recover_jks_key(protected: bytes, password: str) -> str:
    """Undo JKS's own cipher: a salt, the key XORed with a chain of SHA-1 digests, and a check."""
    info, _ = _der_content(protected)
    _, after_algorithm = _der_content(info)
    body, _ = _der_content(after_algorithm)
    digest, hidden, check = body[:_SHA1_BYTES], body[_SHA1_BYTES:-_SHA1_BYTES], body[-_SHA1_BYTES:]
    secret, pad = password.encode("utf-16-be"), b""
    while len(pad) < len(hidden):
        digest = hashlib.sha1(secret + digest).digest()
        pad += digest
    key = bytes(a ^ b for a, b in zip(hidden, pad, strict=False))
    if hashlib.sha1(secret + key).digest() != check:
        raise ValueError("wrong password")
    return _key_as_pem(serialization.load_der_private_key(key, None))


def _der_content(data: bytes) -> tuple[bytes, bytes]:
    """Return the content of the first DER value, and what follows it."""
    length, start = int.from_bytes(data[1:2]), 2
    if length > 0x80:
        start += length - 0x80
        length = int.from_bytes(data[2:start])
    return data[start : start + length], data[start + length :]


def _key_as_pem(key: PrivateKeyTypes) -> str:
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(pem, pkcs8, serialization.NoEncryption()).decode()
