"""Are the native trainer's vectors as good as gensim's? Three seeds each, on 21M Japanese tokens.

Usage: python -m benchmarks.skipgram_quality DATA_FOLDER
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.stats import spearmanr

from hubless.corpus.build import build_store
from hubless.corpus.store import TokenStore
from hubless.datasets.kyoto import extract_kyoto
from hubless.formats.wordlists import read_synonym_pairs
from hubless.papers.skipgram.cosines import compare_cosines
from hubless.papers.skipgram.experiments import usable_pairs
from hubless.papers.skipgram.samples import Sampler
from hubless.vectors.skipgram import Trainer, Training, train_skipgram
from hubless.vectors.words import word_stream

MIN_COUNT, MAX_COUNT, EPOCHS, SEEDS = 10, 15_000, 5, range(3)
RUNS: list[tuple[Trainer, int]] = [("native", 1), ("gensim", 1), ("native", 2)]


def synonym_mrr(vectors: np.ndarray, synonyms: np.ndarray) -> float:
    """In percent, with all other words as candidates; of several synonyms the best counts."""
    answers = defaultdict(list)
    for query, answer in np.vstack([synonyms, synonyms[:, ::-1]]).tolist():
        answers[query].append(answer)
    ranks = []
    for query, right in answers.items():
        cosines = vectors @ vectors[query]
        cosines[query] = -np.inf
        ranks.append(np.count_nonzero(cosines >= cosines[right].max()))
    return 100 * float(np.mean(1 / np.array(ranks)))


def japanese_store(data: Path, scratch: Path) -> TokenStore:
    kyoto = [scratch / name for name in ("english", "half", "japanese", "lexicon")]
    extract_kyoto(data / "kyoto" / "wiki_corpus_2.01.tar.gz", *kyoto)
    wikis = [data / "japanese" / f"{name}.txt.xz" for name in ("jawiki", "jawikinews")]
    build_store([kyoto[2], *wikis], scratch / "store", language="ja")
    return TokenStore(scratch / "store")


def main(data: Path, scratch: Path) -> None:
    store = japanese_store(data, scratch)
    spellings, stream = word_stream(store, MIN_COUNT, MAX_COUNT)
    words = [*map(store.key, spellings)]
    known = read_synonym_pairs(data / "synonyms" / "jwn_synonyms.ver.1.0")
    synonyms, _ = usable_pairs(words, [(store.key(a), store.key(b)) for a, b in known])
    sampler = Sampler(synonyms, len(words), seed=0)
    examples = sampler.in_random_folds(sampler.random_negatives(synonyms, np.arange(len(words))))

    ids = {word: number for number, word in enumerate(words)}
    with (data / "synonyms" / "jwsd_score_noun.csv").open(encoding="utf-8") as file:
        rated = [
            (ids[first], ids[second], float(row["mean(remove_extreme_annotator)"]))
            for row in csv.DictReader(file)
            if (first := store.key(row["word1"])) in ids
            and (second := store.key(row["word2"])) in ids
        ]
    firsts, seconds, ratings = map(list, zip(*rated, strict=True))

    print(f"{len(words):,} words, {len(synonyms):,} synonym pairs, {len(rated):,} rated pairs")
    print("trainer\tthreads\tseed\tt\tmrr\tspearman")
    for trainer, threads in RUNS:
        for seed in SEEDS:
            vectors = train_skipgram(stream, Training(trainer, EPOCHS, seed, threads))
            t = compare_cosines(examples, words, vectors, {})["t"]
            mrr = synonym_mrr(vectors, synonyms)
            rho = spearmanr((vectors[firsts] * vectors[seconds]).sum(axis=1), ratings).statistic
            print(f"{trainer}\t{threads}\t{seed}\t{t:.2f}\t{mrr:.2f}\t{rho:.3f}", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
