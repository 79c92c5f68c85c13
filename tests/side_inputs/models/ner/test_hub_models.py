import importlib.util
import json
import struct

import numpy as np
import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from side_inputs.models.ner.registry import prepare_ner, tagger_for
from side_inputs.models.ner.tagger import Entity
from side_inputs.models.ner.windows import TokenClassifier
from side_inputs.platform.errors import CannotRunError
from tests.commands import newsprep
from tests.samples import raw_record
from transforms.chain import preprocess
from transforms.settings import Settings

TAGS = ["O", "B-PER", "I-PER", "B-LOC"]
WORDS = {"[UNK]": "O", "[CLS]": "O", "[SEP]": "O", "Helen": "B-PER", "Mar": "I-PER"}
WORDS |= {"##rack": "B-LOC", "Ellery": "B-LOC"}


def tokenizer():
    made = Tokenizer(
        models.WordPiece({word: at for at, word in enumerate(WORDS)}, unk_token="[UNK]")
    )
    made.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    made.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    made.enable_truncation(16)
    return made


def field(number, value):
    """Encode one field of a protocol buffer, which is all that an ONNX file is made of."""
    if isinstance(value, int):
        return bytes([number << 3, value])
    value = value.encode() if isinstance(value, str) else value
    assert len(value) < 2**14
    return struct.pack("3B", number << 3 | 2, len(value) & 127 | 128, len(value) >> 7) + value


def save_model(folder, tags=TAGS, card="---\nlanguage: en\n---\n"):
    """Write a model that looks each token's tag up in a table."""
    table = np.eye(len(TAGS), dtype="<f4")[[TAGS.index(tag) for tag in WORDS.values()]]
    shape = field(1, table.shape[0]) + field(1, table.shape[1])
    graph = (
        field(
            1, field(1, "table") + field(1, "input_ids") + field(2, "logits") + field(4, "Gather")
        )
        + field(5, shape + field(2, 1) + field(8, "table") + field(9, table.tobytes()))
        + field(11, field(1, "input_ids") + field(2, field(1, field(1, 7))))
        + field(12, field(1, "logits") + field(2, field(1, field(1, 1))))
    )
    (folder / "onnx").mkdir()
    (folder / "onnx/model.onnx").write_bytes(field(1, 8) + field(7, graph) + field(8, field(2, 13)))
    tokenizer().save(str(folder / "onnx/tokenizer.json"))
    (folder / "config.json").write_text(json.dumps({"id2label": dict(enumerate(tags))}))
    (folder / "README.md").write_text(card)
    return f"hub:{folder}"


def test_a_folder_with_an_onnx_file_finds_the_entities_of_its_languages(tmp_path):
    settings = Settings(entities=True, ner=save_model(tmp_path))
    english = "The boats were late again, and so Helen Marrack had to spend the night in Ellery."
    german = "Die Boote kamen wieder zu spät, und so blieb Helen Marrack die Nacht über in Ellery."

    found = [preprocess(raw_record(title="", text=text), settings) for text in (english, german)]

    assert [[(one.name, one.type) for one in record.article.entities] for record in found] == [
        [("Helen Marrack", "person"), ("Ellery", "location")],
        [],
    ]


def test_a_name_is_found_whole_wherever_it_lies_among_the_windows():
    def classify(ids):
        assert len(ids) <= 22 and (ids[0], ids[-1]) == (1, 2)
        # Like a real model, this one needs the words on both sides.
        tags = [
            TAGS.index(list(WORDS.values())[one]) if 1 < at < len(ids) - 2 else 0
            for at, one in enumerate(ids)
        ]
        return np.eye(len(TAGS))[tags]

    model = TokenClassifier(tokenizer(), classify, TAGS, positions=24)
    texts = ["a " * before + "Helen Marrack" + " a" * (70 - before) for before in range(1, 70)]

    assert model(texts) == [(Entity(2 * at, 2 * at + 13, "person"),) for at in range(1, 70)]


@pytest.mark.parametrize(
    "tags",
    [
        "B-PER I-PER B-PER O B-LOC",
        "B-PERSON E-PERSON S-PERSON O S-GPE",
        "B-person-actor L-person-actor U-person-other O U-location-island",
        "I-PER I-PER B-PER O I-LOC",
        "PER-B PER-I PER-B O LOC-B",
    ],
)
def test_each_usual_scheme_of_tags_is_read(tags):
    model = TokenClassifier(tokenizer(), lambda ids: np.eye(5)[[3, *range(5), 3]], tags.split())

    assert model(["a b c d e"]) == [
        (Entity(0, 3, "person"), Entity(4, 5, "person"), Entity(8, 9, "place"))
    ]


def test_a_model_with_other_labels_is_refused_by_setup(tmp_path):
    ner = save_model(tmp_path, tags=["NEGATIVE", "POSITIVE"])

    result = newsprep("setup", "--no-flink", "--entities", "--ner", ner)

    assert str(result.exception).endswith(
        "no label for people, organisations or places, such as B-PER (config.json has NEGATIVE,"
        " POSITIVE)"
    )


@pytest.mark.parametrize("damaged", ["onnx/model.onnx", "onnx/tokenizer.json", "config.json"])
def test_a_damaged_model_is_refused_in_one_line(tmp_path, damaged):
    ner = save_model(tmp_path)
    (tmp_path / damaged).write_text("<html>")

    with pytest.raises(CannotRunError, match=r"^cannot load the NER model [^\n]+$"):
        prepare_ner(ner)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("hub:{}", "holds no model: it needs config.json"),
        ("hub:{}/gone", "is no folder, and no name on Hugging Face"),
        ("harbour/bert-ner", "For a Hugging Face model, give --ner hub:harbour/bert-ner$"),
    ],
)
def test_a_setting_that_names_no_model_is_answered_with_the_cause(tmp_path, setting, message):
    with pytest.raises(CannotRunError, match=message):
        prepare_ner(setting.format(tmp_path))


def test_weights_for_torch_are_answered_with_the_extra_that_runs_them(tmp_path, monkeypatch):
    ner = save_model(tmp_path)
    (tmp_path / "onnx/model.onnx").rename(tmp_path / "model.safetensors")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)

    with pytest.raises(
        CannotRunError, match=r'needs the torch extra: run pip install "\.\[torch\]"'
    ):
        prepare_ner(ner)


@pytest.mark.heavy
def test_bert_from_the_hub_finds_every_name_of_a_paragraph_that_takes_many_windows():
    text = "The boats were late again, said Helen Marrack of Oxfam in Norway today. " * 40
    tagger = tagger_for("hub:dslim/bert-base-NER")

    [found] = tagger.tag_prose([text])

    assert [(text[one.start : one.end], one.label) for one in found] == [
        ("Helen Marrack", "person"),
        ("Oxfam", "organization"),
        ("Norway", "place"),
    ] * 40
    assert (tagger.reads("en"), tagger.reads("de")) == (True, False)
