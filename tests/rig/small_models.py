"""Models with random vectors, saved by the reference implementation."""

import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from model2vec import StaticModel
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

from rig.sandbox import CHECKOUT

# The words of one line have nearly the same vector. A Chinese word is one token per character.
SYNONYMS = """\
restore восстановить
database базу база
backup резервной
copy копии
after после
losing потери
data данных
change zmień
forgotten zapomniane
password hasło
user użytkownika
unlock odblokuj
account konto
compress shrink 压 缩
pictures photos photographs 图 片 照
page 页 面
load 加 载
faster 快
water поливать
plants растения
"""


def word_pieces(texts: Iterable[str]) -> Tokenizer:
    """BERT's kind of tokenizer, which the English potion models have."""
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    trainer = trainers.WordPieceTrainer(
        vocab_size=3000, special_tokens=["[PAD]", "[UNK]"], show_progress=False
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def save_small_model(
    folder: Path,
    texts: Iterable[str] = ["reset the test database"],
    dimensions: int = 24,
    dtype: str = "float32",
    shares_vectors: bool = False,
) -> Path:
    random = np.random.default_rng(0)
    tokenizer = word_pieces(texts)
    tokens = rows = tokenizer.get_vocab_size()
    sharing: dict[str, Any] = {}
    if shares_vectors:
        rows //= 2
        sharing["token_mapping"] = random.integers(rows, size=tokens)
        sharing["weights"] = random.random(tokens)
    vectors = random.uniform(-100, 100, (rows, dimensions)).astype(dtype)
    StaticModel(vectors, tokenizer, normalize=True, **sharing).save_pretrained(folder)
    return folder


def save_synonym_model(directory: Path) -> Path:
    """Saves a model of whole words, in which only SYNONYMS are closer than chance."""
    normalizer, pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.BertPreTokenizer()

    def split_words(text: str) -> list[str]:
        pieces = pre_tokenizer.pre_tokenize_str(normalizer.normalize_str(text))
        return [word for word, _ in pieces if word.isalpha()]

    def create_vector(word: str) -> Any:
        return np.random.default_rng(zlib.crc32(word.encode())).normal(size=256)

    corpus = (CHECKOUT / "tests/fixtures/fix_episodes.txt").read_text()
    # Published models give short, frequent words little weight too.
    vectors = {
        word: create_vector(word) * (1 if len(word) > 3 else 0.1)
        for word in ["[PAD]", "[UNK]", *split_words(corpus)]
    }
    for words in map(split_words, SYNONYMS.splitlines()):
        vectors |= {word: create_vector(words[0]) + 0.1 * create_vector(word) for word in words}
    vocabulary = {word: index for index, word in enumerate(vectors)}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizer, pre_tokenizer
    table = np.array(list(vectors.values()), dtype="float32")
    StaticModel(table, tokenizer, normalize=True).save_pretrained(directory)
    return directory
