"""Vectors for short texts from a pretrained multilingual model, computed on this machine."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import ctranslate2
import numpy as np
import tokenizers
from safetensors.numpy import load_file
from threadpoolctl import threadpool_limits

from hubless.datasets.models import REMEDY, WEIGHTS, model_folder, modules, read_part
from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.vectors.encoder_conversion import DIGEST, converted

MOST_TOKENS = 128  # of one text; the rest is cut off
TOKENS_A_BATCH = 512
POOLINGS = {
    "pooling_mode_cls_token": lambda states: states[:, 0],
    "pooling_mode_mean_tokens": lambda states: states.mean(axis=1),
}
ACTIVATIONS: dict[str, Callable] = {"Tanh": np.tanh, "Identity": np.asarray}

Stage = Callable[[np.ndarray], np.ndarray]


class Encoder:
    """A sentence-transformers model, by folder or name. Call it with a list of texts."""

    def __init__(self, folder: StrPath, threads: int = 1) -> None:
        self.folder, self.threads = model_folder(folder), threads
        self.stages = [
            STAGES[kind](self.folder / path)
            for kind, path in modules(self.folder)
            if kind != "Transformer"
        ]
        self.converted = converted(self.folder)
        self.digest = (self.converted / DIGEST).read_text()
        config = read_part(self.folder / "config.json")
        self.most_tokens = min(MOST_TOKENS, config["max_position_embeddings"])
        self.dimensions = self._pool(np.ones((1, 1, config["hidden_size"]))).shape[1]

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 unit vector for each text."""
        tokenizers.set_max_threads(1)
        cut = tokenizers.Truncation(self.most_tokens)
        encodings = self._tokenizer.encode_batch(list(texts), padding=None, truncation=cut)
        tokens = [list(encoding.ids) for encoding in encodings]
        batches, network = list(_batches(tokens)), self._network

        def encode(rows: np.ndarray) -> np.ndarray:
            output = network.forward_batch([tokens[row] for row in rows])
            return self._pool(np.asarray(output.last_hidden_state))

        vectors = np.empty((len(texts), self.dimensions), np.float32)
        with threadpool_limits(1), ThreadPoolExecutor(self.threads) as pool:
            for rows, encoded in zip(batches, pool.map(encode, batches), strict=True):
                vectors[rows] = encoded
        return vectors

    def _pool(self, states: np.ndarray) -> np.ndarray:
        """From a vector for each token of each text to one for each text."""
        for stage in self.stages:
            states = stage(states)
        return _unit(states)

    @cached_property
    def _tokenizer(self) -> tokenizers.CompiledTokenizer:
        return read_part(self.folder / "tokenizer.json", tokenizers.Tokenizer.from_file).compile()

    @cached_property
    def _network(self) -> ctranslate2.Encoder:
        return ctranslate2.Encoder(
            str(self.converted), compute_type="int8", inter_threads=self.threads, intra_threads=1
        )


def _batches(tokens: list[list[int]]) -> Iterator[np.ndarray]:
    """Rows of equally long texts, so that no work goes into padding."""
    lengths = np.array([len(text) for text in tokens])
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        size = TOKENS_A_BATCH // length
        yield from np.split(rows, range(size, len(rows), size))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _pooling(folder: Path) -> Stage:
    config = read_part(folder / "config.json")
    modes = [key for key, chosen in config.items() if key.startswith("pooling_mode") and chosen]
    if len(modes) != 1 or modes[0] not in POOLINGS:
        raise InputError(f"{folder}: only pooling by the first token or the mean is run. {REMEDY}")
    return POOLINGS[modes[0]]


def _dense(folder: Path) -> Stage:
    activation = read_part(folder / "config.json")["activation_function"].rpartition(".")[2]
    if activation not in ACTIVATIONS:
        raise InputError(f"{folder}: the activation {activation} cannot be run. {REMEDY}")
    layer = read_part(folder / WEIGHTS, load_file)
    weight, bias = layer["linear.weight"], layer.get("linear.bias", 0)
    return lambda vectors: ACTIVATIONS[activation](vectors @ weight.T + bias)


STAGES = {"Pooling": _pooling, "Dense": _dense, "Normalize": lambda folder: _unit}
