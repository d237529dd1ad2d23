"""The native skip-gram trainer against gensim in the faster of its two input modes.

Compiling the kernel and writing gensim's text file are not timed.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from hubless.corpus.build import build_store
from hubless.corpus.store import TokenStore
from hubless.languages.tokens import END
from hubless.progress import Progress
from hubless.vectors.skipgram import Training, WordStream, train_skipgram
from hubless.vectors.skipgram_gensim import Sentences, untrained_model

# Tokens, the highest count kept, and epochs.
SMALL, LARGE = (150_000, 500, 5), (8_000_000, 6_000, 1)
MIN_COUNT = 5


def wikipedia_store(data: Path, folder: Path) -> TokenStore:
    build_store([data / "japanese" / "jawiki.txt.xz"], folder, language="ja")
    return TokenStore(folder)


def opening(store: TokenStore, size: int, max_count: int) -> tuple[list[str], WordStream]:
    """The whole sentences among the store's first `size` tokens, and their vocabulary."""
    sentences = store.sentences[store.sentences <= size]
    tokens = store.tokens[: sentences[-1]]
    word_of_type, words, _ = store.words(np.arange(len(store.counts)) != END)
    counts = np.bincount(word_of_type[tokens[tokens != END]], minlength=len(words))
    kept = np.argsort(-counts, kind="stable")
    kept = kept[(counts[kept] >= MIN_COUNT) & (counts[kept] <= max_count)]
    renumbered = np.full(len(words) + 1, -1, np.int32)  # the extra place keeps -1 as it is
    renumbered[kept] = np.arange(len(kept))
    stream = WordStream(tokens, sentences, renumbered[word_of_type], counts[kept])
    return [words[word] for word in kept], stream


def gensim_from_file(text: Path, stream: WordStream, training: Training) -> None:
    model = untrained_model(training)
    model.build_vocab_from_freq({str(word): n for word, n in enumerate(stream.counts.tolist())})
    model.train(corpus_file=str(text), total_words=int(stream.counts.sum()), epochs=training.epochs)


def timed(train: Callable[[], object]) -> dict[str, float]:
    cpu, wall = time.process_time(), time.perf_counter()
    train()
    return {"CPU": time.process_time() - cpu, "wall": time.perf_counter() - wall}


def compare(data: Path) -> Iterator[tuple[str, str, float, float]]:
    with TemporaryDirectory() as scratch:
        store, text = wikipedia_store(data, Path(scratch, "store")), Path(scratch, "corpus.txt")
        _, warm_up = opening(store, *SMALL[:2])
        train_skipgram(warm_up, Training("native", epochs=1, seed=0, threads=1))
        for size, max_count, epochs in SMALL, LARGE:
            _, stream = opening(store, size, max_count)
            with text.open("w") as file:
                for sentence in Sentences(stream, Progress("Writing", size, "tokens")):
                    print(*sentence, file=file)
            for threads in 1, 2:
                gensim = Training("gensim", epochs, seed=0, threads=threads)
                peers = {"corpus_file": timed(partial(gensim_from_file, text, stream, gensim))}
                ours = timed(partial(train_skipgram, stream, gensim._replace(trainer="native")))
                peers["iterable"] = timed(partial(train_skipgram, stream, gensim))
                # CPU time would hide threads that wait for each other.
                for clock in ["CPU", "wall"][:threads]:
                    seconds, mode = min((times[clock], mode) for mode, times in peers.items())
                    case = f"{len(stream.tokens):,} tokens, {threads=}, {clock} time"
                    yield case, f"gensim, {mode}", seconds, ours[clock]
