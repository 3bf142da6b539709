"""belay's tokens and vectors against those of model2vec itself."""

import json
import re

import numpy as np
import pytest
from model2vec import StaticModel

from rig import published_models
from rig.embedding import install_model
from rig.sandbox import CHECKOUT
from rig.small_models import save_small_model

# Its messages were translated by people, into the three other languages among more.
TRANSLATED = CHECKOUT / "tests/linters/node_modules/pyright/dist/pyright-internal.js"
MARKS = {"ru": "[а-я]{4}", "pl": "[ąęźśćł]", "zh": "^[^\u3040-\u30ff]*[类无为][^\u3040-\u30ff]*$"}
ODD_TEXTS = [
    "",
    " \t two  spaces\r\nand lines ",
    "ﬁne ＷＩＤＥ ① e\u0301 İ ß ǅ",
    "👩‍💻 \u200b\u00a0\u3000 \x7f \U000f0000",
    "<s> <unk> [UNK] [PAD] </s>▁",
    "x" * 300,
    "far past the longest text, " * 400,
]


def real_text(language):
    if language == "en":
        lines = "".join(page.read_text() for page in sorted(CHECKOUT.glob("docs/*.md")))
        texts = lines.split("\n\n")
    else:
        messages = re.findall(r'"\w+":"([^"\\]{12,})"', TRANSLATED.read_text())
        texts = [message for message in messages if re.search(MARKS[language], message)]
    assert len(texts) >= 200
    return texts[:200]


def assert_agrees(sandbox, reference, texts):
    result = sandbox.belay("model", "embed", "--", *texts)
    assert result.returncode == 0, result.stderr
    ours = [json.loads(line) for line in result.stdout.splitlines()]
    assert [one["tokens"] for one in ours] == reference.tokenize(texts)
    # Each part of a token's vector is rounded to one byte.
    errors = np.array([one["vector"] for one in ours]) - reference.encode(texts, normalize=True)
    assert np.linalg.norm(errors, axis=1).max() < 0.025


@pytest.mark.skipif("not config.getoption('--published-models')", reason="needs scripts/test --all")
@pytest.mark.parametrize("name", published_models.MODELS)
def test_a_published_model_agrees_in_four_languages(sandbox, name):
    if not published_models.is_downloaded(name):
        pytest.skip(f"the hub refused {name}")
    install_model(sandbox, published_models.get_directory(name))
    reference = StaticModel.from_pretrained(published_models.get_directory(name))
    for language in ("en", "ru", "pl", "zh"):
        assert_agrees(sandbox, reference, real_text(language))
    assert_agrees(sandbox, reference, ODD_TEXTS)


@pytest.mark.parametrize(
    "form", [{}, {"dtype": "float16"}, {"dtype": "int8"}, {"shares_vectors": True}], ids=str
)
def test_word_pieces_agree_in_each_form_of_table(sandbox, form):
    texts = [text for language in ("en", "ru", "pl", "zh") for text in real_text(language)[:40]]
    folder = save_small_model(sandbox.root / "model", texts[::2], **form)
    install_model(sandbox, folder)
    assert_agrees(sandbox, StaticModel.from_pretrained(folder), texts + ODD_TEXTS)
