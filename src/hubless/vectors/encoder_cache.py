"""The encoder's vectors, kept by model and text so that no text is encoded twice.

The cache is a folder of files that appear whole and never change. Jobs can therefore share it
without locks, also over a network, and one that is killed loses a single file's work.
"""

import hashlib
import math
import uuid
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hubless.datasets.atomic import atomically
from hubless.formats.tables import StrPath
from hubless.progress import Progress
from hubless.vectors.encoder import Encoder

TEXTS_A_FILE = 4096
KEY = np.dtype("S16")  # the start of a text's SHA-256
LEAST_SHARD = 20_000  # texts; fewer do not repay loading the model


def encode_cached(texts: Sequence[str], encoder: Encoder, cache: StrPath) -> np.ndarray:
    """A float16 unit vector for each text, or zeros if it is empty. New ones join the `cache`."""
    folder = Path(cache) / encoder.digest
    keys = np.array([hashlib.sha256(text.encode()).digest() for text in texts], KEY)
    keys, first_rows, row_of_text = np.unique(keys, return_index=True, return_inverse=True)
    vectors = np.empty((len(keys), encoder.dimensions), np.float16)
    missing, read = np.ones(len(keys), bool), set[Path]()
    progress = Progress("Encoding", len(keys), "terms")
    while missing.any():
        # Look each time, because another job may be at the same texts.
        for file in sorted(set(folder.glob("*.npz")) - read):
            with np.load(file) as stored:
                stored_keys = stored["keys"]
                rows = np.searchsorted(keys, stored_keys).clip(max=len(keys) - 1)
                wanted = (keys[rows] == stored_keys) & missing[rows]
                if wanted.any():
                    vectors[rows[wanted]] = stored["vectors"][wanted]
                    missing[rows[wanted]] = False
            read.add(file)
        progress.total = progress.done + missing.sum()
        if len(rows := np.flatnonzero(missing)[:TEXTS_A_FILE]):
            new = encoder([texts[row] for row in first_rows[rows]]).astype(np.float16)
            with atomically(folder / f"{uuid.uuid4().hex}.npz") as path, path.open("wb") as output:
                np.savez(output, keys=keys[rows], vectors=new)
            progress.advance(len(rows))
    return vectors[row_of_text] * np.array([*map(bool, texts)], np.float16)[:, None]


def shard_of(texts: Sequence[str], shard: int, shards: int) -> Sequence[str]:
    """One job's run of the texts. Few texts all go to the first job."""
    size = max(LEAST_SHARD, math.ceil(len(texts) / shards))
    return texts[shard * size : (shard + 1) * size]
