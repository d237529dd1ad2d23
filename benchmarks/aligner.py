"""The `memory` job beside eflomal, which is GPL and so only a peer: `pip install eflomal`.

python -m benchmarks.aligner DATA FOLDER
"""

import resource
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.jobs import Answers, questions, run_job, score
from hubless.corpus.store import TokenStore
from hubless.terms.mining import find_terms
from hubless.terms.spans import Spans


def eflomal_answers(results: Path, terms: list[str]) -> tuple[Answers, float]:
    """The span most often linked to each term, and the aligner's CPU seconds alone."""
    from eflomal import Aligner

    stores = [TokenStore(results / f"corpora/{code}/store") for code in ("en", "ja")]
    segments = np.load(results / "lexicon/work/aligned.npy")

    def lines(store: TokenStore, spans: np.ndarray) -> Iterator[str]:
        words = [key.replace(" ", "-") or "." for key in store.keys]
        return (" ".join(words[t] for t in store.tokens[a:b]) for a, b in spans)

    def seconds() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with TemporaryDirectory() as scratch:
        files, before = [Path(scratch, name) for name in ("forth", "back")], seconds()
        text = [*lines(stores[0], segments[:, :2])], [*lines(stores[1], segments[:, 2:])]
        Aligner().align(*text, links_filename_fwd=str(files[0]), links_filename_rev=str(files[1]))
        took = seconds() - before
        links = files[0].read_text().splitlines()
    partners = defaultdict(list)
    for (start, _, other_start, _), line in zip(segments.tolist(), links, strict=True):
        for source, target in (map(int, link.split("-")) for link in line.split()):
            partners[start + source].append(other_start + target)

    found, answers = find_terms(Spans(stores[0]), map(stores[0].key, terms)), {}
    for term in terms:
        row, votes = found.occurrences[[found.keys.index(stores[0].key(term))]], Counter[str]()
        for last, length in zip(row.indices.tolist(), row.data.tolist(), strict=True):
            if linked := [t for s in range(last + 1 - length, last + 1) for t in partners[s]]:
                votes[stores[1].text(min(linked), max(linked) + 1)] += 1
        if votes:
            best, count = votes.most_common(1)[0]
            answers[term] = best, count / votes.total()
    return answers, took


def compare(data: Path, folder: Path) -> None:
    print("Hubless, the whole run:", run_job(data, "memory", folder, seeds=False))
    asked = questions(data, "memory", "test")
    answers, took = eflomal_answers(folder / "results", [*{row["source"] for row in asked}])
    print("eflomal, aligning alone:", score(asked, answers) | {"CPU seconds": round(took)})


if __name__ == "__main__":
    compare(*map(Path, sys.argv[1:]))
