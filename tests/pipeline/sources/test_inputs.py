import pytest

from pipeline.sources.inputs import Inputs, find_inputs, messages_in
from side_inputs.errors import CannotRunError


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return [str(folder / name) for name in names]


def test_a_folder_gives_its_documents_but_not_a_pages_assets_or_a_run(tmp_path):
    wanted = make(tmp_path, "a.HTML", "b[1].jsonl.gz", "deep/c.warc.gz", "deep/d.pdf")
    make(tmp_path, "a_files/advert.html", "._a.html", "notes.txt")
    make(tmp_path, "out/summary.json", "out/articles-00000.jsonl")

    assert find_inputs([tmp_path, wanted[1], tmp_path / "**/*.pdf"]) == Inputs(wanted, ignored=1)


def test_a_folder_with_nothing_to_read_is_an_error(tmp_path):
    make(tmp_path, "notes.txt")

    with pytest.raises(CannotRunError, match="holds no JSON, HTML, PDF or WARC file"):
        find_inputs([tmp_path])


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("index.php", b"\n<!DOCTYPE html><p>", "html"),
        ("page", "<html>".encode("utf-16"), "html"),
        ("paper.html", b"%PDF-1.7", "pdf"),
        ("fragment.html", b"Just <b>text</b>", "html"),
    ],
)
def test_content_tells_the_format_before_the_name(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)

    [message] = messages_in([tmp_path / name])

    assert (message.payload, message.capture.kind) == (content, kind)
