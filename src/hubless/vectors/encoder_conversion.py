"""A BERT model's weights as 8-bit integers in CTranslate2's format, made once on each machine."""

import hashlib
import logging
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from platformdirs import user_cache_path
from safetensors import safe_open

from hubless.datasets.models import REMEDY, WEIGHTS, model_files, read_part
from hubless.datasets.sources import stamp
from hubless.errors import InputError

DIGEST = "digest.txt"  # of the original files' content: the same on every machine
LARGEST_WEIGHT = 63  # with 127, sums of two products overflow on processors without VNNI
ROWS_AT_ONCE = 8192  # LaBSE's word table alone is 1.5 GB as floats

logger = logging.getLogger(__name__)


def converted(folder: Path) -> Path:
    """The converted model, in the user's cache folder."""
    files = [(folder / file).resolve() for file in model_files(folder)]
    destination = user_cache_path("hubless") / "encoders-1" / stamp(files)
    if not destination.is_dir():
        logger.info(f"Converting the encoder, once, into {destination}.")
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
            partial = Path(scratch, "model")
            partial.mkdir()
            _convert(folder, partial)
            (partial / DIGEST).write_text(_digest(files))
            with suppress(OSError):  # another job was faster
                partial.rename(destination)
    return destination


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as content:
            digest.update(hashlib.file_digest(content, "sha256").digest())
    return digest.hexdigest()[:16]


def _convert(folder: Path, destination: Path) -> None:
    config = read_part(folder / "config.json")
    positions = config.get("position_embedding_type", "absolute")
    if (config["hidden_act"], positions) != ("gelu", "absolute"):
        raise InputError(f"{folder}: this variant of BERT cannot be run. {REMEDY}")
    bert = read_part(folder / WEIGHTS, lambda file: _bert(config, safe_open(file, "numpy")))
    model = specs.TransformerEncoderModelSpec(bert)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # Tokens are passed by number, so their names are never looked up.
    model.register_vocabulary(map(str, range(model.get_vocabulary_size())))
    model.validate()
    model.save(str(destination))


def _bert(config: dict[str, Any], weights: Any) -> specs.TransformerEncoderSpec:
    def floats(name: str) -> np.ndarray:
        return weights.get_tensor(name).astype(np.float32)

    def set_matrix(part: Any, *names: str) -> None:
        """Stack the matrices, and scale each row up to the largest weight."""
        integers, scales = [], []
        for matrix in (weights.get_slice(f"{name}.weight") for name in names):
            rows = matrix.get_shape()[0]
            for start in range(0, rows, ROWS_AT_ONCE):
                block = matrix[start : min(start + ROWS_AT_ONCE, rows)].astype(np.float32)
                largest = np.abs(block).max(axis=1)
                scales.append(LARGEST_WEIGHT / np.maximum(largest, np.finfo(np.float32).eps))
                integers.append(np.rint(block * scales[-1][:, None]).astype(np.int8))
        part.weight, part.weight_scale = np.concatenate(integers), np.concatenate(scales)

    def set_linear(part: Any, *names: str) -> None:
        set_matrix(part, *names)
        part.bias = np.concatenate([floats(f"{name}.bias") for name in names])

    def set_norm(part: Any, name: str) -> None:
        part.gamma, part.beta = floats(f"{name}.LayerNorm.weight"), floats(f"{name}.LayerNorm.bias")

    bert = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    bert.scale_embeddings = False
    set_matrix(bert.embeddings[0], "embeddings.word_embeddings")
    # Every token is of the first type, so that type's vector can join the positions'.
    first_type = floats("embeddings.token_type_embeddings.weight")[0]
    bert.position_encodings.encodings = floats("embeddings.position_embeddings.weight") + first_type
    set_norm(bert.layernorm_embedding, "embeddings")
    for number, layer in enumerate(bert.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        roles = (f"{name}.attention.self.{role}" for role in ("query", "key", "value"))
        set_linear(attention.linear[0], *roles)
        set_linear(attention.linear[1], f"{name}.attention.output.dense")
        set_norm(attention.layer_norm, f"{name}.attention.output")
        set_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        set_linear(layer.ffn.linear_1, f"{name}.output.dense")
        set_norm(layer.ffn.layer_norm, f"{name}.output")
    return bert
