"""Measure the synonym ranker on held-out words, with and without the encoder.

python -m benchmarks.synonym_quality DATA FOLDER
"""

from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.synonym_runs import LIMITS, Run, arguments, gather
from hubless.evidence.encoder import Meaning
from hubless.papers.synonym_baselines import by_encoder
from hubless.synonyms.evaluation import SPLITS, Evaluation
from hubless.synonyms.kinds import vector_rows
from hubless.vectors.words import word_stream


def measure(run: Run, results: Path) -> None:
    """As `evaluation.tsv` does, on the words that skip-gram would give a vector."""
    limits = {"min_count": None, "max_count": None} | LIMITS.get(results.name, {})
    has_vector = vector_rows(run.side, word_stream(run.side.store, **limits)[0]) >= 0
    setups = {"no encoder": ([kind for kind in run.kinds if not isinstance(kind, Meaning)], {})}
    if (encoded := results / "synonyms/work/terms.encoded.npy").exists():
        setups["encoder"] = run.kinds, {"encoder alone": by_encoder(encoded, has_vector)}
    for name, typed in run.lists.items():
        evaluation = Evaluation(run.side, typed, has_vector)
        for setup, (kinds, baselines) in setups.items():
            methods = defaultdict(list)
            for method, _, *figures in evaluation.rows(kinds, baselines, seed=0):
                methods[method].append(figures)
            print(f"{results.name}, {name}, {setup}: MRR, P@1, P@10, coverage")
            for method, splits in methods.items():
                mrr, p1, p10, queries, coverage = np.mean(splits, axis=0)
                figures = f"{mrr:6.1f}{p1:6.1f}{p10:6.1f}{coverage:6.1f}"
                print(f"  {method:20}{figures}  on {SPLITS * queries:,.0f} words")


def main() -> None:
    given = arguments(__doc__)
    for corpus in ("japanese", "english"):
        measure(gather(corpus, given), given.work / corpus)


if __name__ == "__main__":
    main()
