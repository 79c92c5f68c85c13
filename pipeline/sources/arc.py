"""Reads the records of ARC, the format before WARC, as the WARC records that they equal."""

import re

ARC_MAGIC = b"filedesc://"
MAX_LINE_BYTES = 2**14
# Where a record may start after damage.
RECORD_START = rb"(?<=\n)https?://\S{1,2000} [\d.]{1,15} \d{14} "
START_BYTES = 2100

# The URL, an IP address, the time, the type, in version 2 five more, and the length.
_LINE = re.compile(rb"([a-zA-Z]{2,10}:.*?) \S++ (\d{8}|\d{12}|\d{14}) (?:.* )?(\d{1,18})\r?\n")


def warc_header(line: bytes) -> bytes | None:
    """Return the WARC header that says what an ARC record's first line does, if it is one."""
    if not (found := _LINE.fullmatch(line)):
        return None
    url, time, length = found.groups()
    date = b"-".join((time[:4], time[4:6], time[6:8]))
    if time[8:]:
        date += b"T%s:%s:%sZ" % (time[8:10], time[10:12], time[12:] or b"00")
    fields = (
        b"WARC/1.0",
        b"WARC-Type: " + (b"warcinfo" if url.startswith(ARC_MAGIC) else b"response"),
        b"WARC-Target-URI: " + url,
        b"WARC-Date: " + date,
        b"Content-Type: application/http; msgtype=response",
        b"Content-Length: " + length,
    )
    return b"\r\n".join((*fields, b"", b""))
