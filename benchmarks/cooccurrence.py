"""Co-occurrence and PPMI, beside the plain SciPy version: list the pairs, and sum duplicates.

Both make the whole float32 matrix from the same stream of word ids: the content words of Japanese
Wikipedia. Loading the compiled kernels is not timed.
"""

from collections.abc import Callable, Iterator
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

from benchmarks.timing import cpu_seconds
from hubless.corpus.build import build_store
from hubless.corpus.store import TokenStore
from hubless.languages.tokens import CONTENT, END
from hubless.papers.sparsification.nouns import word_vectors

SIZES = [200_000, None]
WINDOW = 4
PEER = "SciPy, COO and sum duplicates"

Method = Callable[[np.ndarray], sparse.csr_array]


def plain(stream: np.ndarray) -> sparse.csr_array:
    sentence = (stream == END).cumsum(dtype=np.int32)
    left, right = [], []
    for gap in range(1, WINDOW + 1):
        near = (sentence[gap:] == sentence[:-gap]) & (stream[:-gap] != END)
        left.append(stream[:-gap][near])
        right.append(stream[gap:][near])
    rows, columns = np.concatenate(left + right), np.concatenate(right + left)
    del left, right
    counts = sparse.coo_array((np.ones(len(rows), np.float32), (rows, columns))).tocsr()
    del rows, columns
    totals = counts.sum(axis=1, dtype=np.float64)
    counts.data /= totals.astype(np.float32).repeat(np.diff(counts.indptr))
    counts.data /= (totals / totals.sum()).astype(np.float32)[counts.indices]
    np.maximum(np.log(counts.data, out=counts.data), 0, out=counts.data)
    counts.eliminate_zeros()
    return counts[1:]


def ours(stream: np.ndarray) -> sparse.csr_array:
    return word_vectors(stream, np.arange(1, stream.max() + 1), WINDOW)


def streams(data: Path) -> Iterator[tuple[str, np.ndarray]]:
    with TemporaryDirectory() as folder:
        build_store([data / "japanese" / "jawiki.txt.xz"], folder, language="ja")
        store = TokenStore(folder)
        word_of_type, _, _ = store.words(store.is_any(CONTENT))
        whole = (word_of_type + 1)[store.tokens]
        whole = whole[(whole > 0) | (store.tokens == END)]
    for size in SIZES:
        stream = np.unique(np.append(whole[:size], END), return_inverse=True)[1].astype(np.int32)
        yield f"Wikipedia, {np.count_nonzero(stream):,} content words", stream


def compare(data: Path) -> Iterator[tuple[str, str, float, float]]:
    for case, stream in streams(data):
        expected = plain(stream)
        difference = ours(stream)[: expected.shape[0], : expected.shape[1]] - expected
        assert abs(difference).max() < 1e-4
        rounds = [(cpu_seconds(plain, stream), cpu_seconds(ours, stream)) for _ in range(3)]
        peer_seconds, our_seconds = map(min, zip(*rounds, strict=True))
        yield case, PEER, peer_seconds, our_seconds


def added_megabytes(method: Method, file: Path) -> float:
    stream = np.load(file)
    method(np.array([1, 2, END], np.int32))
    Path("/proc/self/clear_refs").write_text("5")  # the peak starts again from here
    before = peak_megabytes()
    method(stream)
    return peak_megabytes() - before


def peak_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def compare_memory(data: Path) -> Iterator[tuple[str, str, float, float]]:
    """How many MB each side adds at its peak, in a new process. Needs Linux."""
    for case, stream in streams(data):
        with (
            TemporaryDirectory() as folder,
            get_context("spawn").Pool(1, maxtasksperchild=1) as pool,
        ):
            np.save(file := Path(folder, "stream.npy"), stream)
            peer, own = (pool.apply(added_megabytes, (method, file)) for method in (plain, ours))
        yield case, PEER, peer, own
