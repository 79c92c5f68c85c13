import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.sources.compression import zstd
from pipeline.sources.inputs import messages_in
from pipeline.sources.json_records import _Scanner
from tests.samples import json_lines
from transforms.message import Place

RECORDS = [{"title": 'Café "]}, \\', "images": ["a", "b"]}, {"title": "Ферма\u2028"}]
LINES = json_lines(RECORDS)
INDENTED = [json.dumps(record, indent=2) for record in RECORDS]
SAVED_AS = {
    "lines": LINES.encode(),
    "no final line break": LINES.rstrip("\n").encode(),
    "BOM, CRLF and blank lines": ("\n" + LINES.replace("\n", "\r\n \r\n")).encode("utf-8-sig"),
    "joined files with BOMs": b"".join(json_lines([r]).encode("utf-8-sig") for r in RECORDS),
    "CR": LINES.replace("\n", "\r").encode(),
    "UTF-16": LINES.encode("utf-16"),
    "UTF-16 big-endian, no BOM": LINES.encode("utf-16-be"),
    "array": json.dumps(RECORDS).encode(),
    "indented array in UTF-16": json.dumps(RECORDS, indent=2).encode("utf-16"),
    "array, a record a line": ("[\n" + ",\n".join(map(json.dumps, RECORDS)) + "\n]\n").encode(),
    "jq's output": "\n".join(INDENTED).encode(),
    "lines under a comment": f"# exported on Monday, by hand\n{LINES}".encode(),
    "indented array under a comment": f"// export\n{json.dumps(RECORDS, indent=2)}".encode(),
    "copied from Markdown": f"```json\n{json.dumps(RECORDS, indent=2)}\n```\n".encode(),
    "gzip": gzip.compress(LINES.encode()),
    "zstd in two frames": b"".join(zstd.compress(json_lines([r]).encode()) for r in RECORDS),
    "bzip2": bz2.compress(LINES.encode()),
    "xz": lzma.compress(json.dumps(RECORDS).encode()),
}


def read(tmp_path, content, **options):
    path = tmp_path / "in.jsonl"
    path.write_bytes(content)
    return list(messages_in([path], **options))


@pytest.mark.parametrize("way", SAVED_AS)
def test_every_way_of_saving_gives_the_same_records(tmp_path, way):
    assert [json.loads(message.payload) for message in read(tmp_path, SAVED_AS[way])] == RECORDS


@pytest.mark.parametrize("broken", [b'{"title": "cut', b'{"title": "a",', b"[1, 2]", b"oops"])
def test_a_broken_first_line_does_not_swallow_the_others(tmp_path, broken):
    messages = read(tmp_path, broken + b"\n\n" + LINES.encode())

    assert [message.place.line for message in messages] == [1, 3, 4]
    assert messages[0].payload == broken


def test_a_banner_above_an_indented_array_is_passed_on_and_spoils_no_record(tmp_path):
    banner, *messages = read(tmp_path, f"Connected\n{json.dumps(RECORDS, indent=2)}".encode())

    assert banner.payload == b"Connected"
    assert [json.loads(message.payload) for message in messages] == RECORDS


def test_what_is_not_an_object_in_an_array_is_passed_on_with_its_number(tmp_path):
    messages = read(tmp_path, b'[{"a": 1}, "x,y", [1, 2], null, {"cut": ')

    assert [(message.place.item, message.payload) for message in messages] == [
        (1, b'{"a": 1}'),
        (2, b'"x,y"'),
        (3, b"[1, 2]"),
        (4, b"null"),
        (5, b'{"cut":'),
    ]


def test_a_line_past_the_limit_is_a_fault_and_the_next_is_read(tmp_path):
    huge, small = read(tmp_path, b'{"a": "' + b"x" * 3_000_000 + b'"}\n{}\n', limit=100)

    assert (huge.payload, small.payload) == (None, b"{}")
    assert huge.fault.startswith("record too large: 3,000,009 bytes, over the limit of 100")


@pytest.mark.parametrize("compress", [gzip.compress, zstd.compress])
def test_a_cut_off_file_gives_its_whole_lines_and_a_fault_for_the_rest(tmp_path, compress):
    content = compress(json_lines({"title": str(n**9)} for n in range(20_000)).encode())

    *whole, last = read(tmp_path, content[: len(content) // 2])

    assert [json.loads(one.payload) for one in whole] == [
        {"title": str(n**9)} for n in range(len(whole))
    ]
    assert len(whole) > 5000
    assert last.place == Place(str(tmp_path / "in.jsonl"), line=len(whole) + 1, onwards=True)
    assert last.fault.startswith("the rest of the file cannot be read")


def altered(lines):
    return gzip.compress(lines.encode(), 0).replace(b"Caf", b"Daf", 1)


def with_wrong_checksum(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at:][1:]


CHECKED = {zstd.CompressionParameter.checksum_flag: 1}


@pytest.mark.parametrize(
    "content",
    [
        altered(LINES * 20_000),
        with_wrong_checksum(zstd.compress(LINES.encode() * 20_000, options=CHECKED), -1),
        with_wrong_checksum(bz2.compress(LINES.encode() * 20_000), 10),
    ],
    ids=["gzip", "zstd", "bzip2"],
)
def test_nothing_is_read_of_a_file_that_fails_its_checksum(tmp_path, content):
    [message] = read(tmp_path, content)

    assert message.place == Place(str(tmp_path / "in.jsonl"), line=1, onwards=True)
    assert "fails its checksum" in message.fault


def test_the_members_before_one_that_fails_its_checksum_are_read(tmp_path):
    *sound, damaged = read(tmp_path, gzip.compress(LINES.encode()) + altered(LINES))

    assert [json.loads(message.payload) for message in sound] == RECORDS
    assert (damaged.place.line, damaged.payload) == (3, None)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_what_was_appended_to_a_compressed_file_is_a_fault(tmp_path, compress):
    *sound, rest = read(tmp_path, compress(LINES.encode()) + LINES.encode())

    assert (len(sound), rest.place.line, rest.place.onwards) == (2, 3, True)


def test_a_binary_file_is_one_fault(tmp_path):
    [message] = read(tmp_path, b"PK\x03\x04\x00\x00\n" * 100)

    assert message.fault.startswith("the zip archive or workbook is cut off or damaged")


@given(st.lists(st.dictionaries(st.text('\\"{}[],a'), st.text('\\"{}[],a'))), st.integers(1, 5))
def test_where_chunks_end_makes_no_difference(records, size):
    content = json.dumps(records).encode()
    chunks = (content[start : start + size] for start in range(0, len(content), size))

    joined = b"".join(part + b"\n" * last for part, last in _Scanner().parts(chunks))

    assert [json.loads(line) for line in joined.split(b"\n") if line.strip()] == records
