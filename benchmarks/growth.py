"""How the time grows with the number of terms, on the Kyoto corpus.

    python -m benchmarks.growth DATA FOLDER

Each product is made with a low `min_count`, and with one that leaves a tenth of its terms. The text
is read beforehand, so its cost, which is the same for both, flatters neither.
"""

import sys
from pathlib import Path

import numpy as np
import yaml

from benchmarks.jobs import place_kyoto, run_hubless
from hubless.cli import PRESETS
from hubless.formats.stored import load

LOW_MIN_COUNT = 2
TABLES = {"lexicon": "glossary.tsv", "synonyms": "synonyms.tsv"}


def make(folder: Path, branch: str, min_count: int) -> tuple[np.ndarray, float]:
    """The counts of the mined terms, and the CPU seconds."""
    config = yaml.safe_load(PRESETS["kyoto"].read_text("utf-8"))
    config["experiments"] = False
    config["lexicon"]["splits"] = 1
    del config["synonyms"]["pairs"]
    config[branch]["min_count"] = min_count
    run_hubless(folder, config, *(f"results/corpora/{name}/store" for name in config["corpora"]))
    seconds = run_hubless(folder, config, f"results/{branch}/{TABLES[branch]}", "--cores", "1")
    catalogues = map(load, folder.glob(f"results/{branch}/work/*terms"))
    return np.concatenate([terms.counts[terms.mined] for terms in catalogues]), seconds


if __name__ == "__main__":
    data, folder = map(Path, sys.argv[1:])
    place_kyoto(data, folder / "downloads")
    for branch in TABLES:
        many, long = make(folder, branch, LOW_MIN_COUNT)
        few, short = make(folder, branch, int(np.quantile(many, 0.9)))
        print(f"{branch}: {len(few):,} terms in {short:.0f} s, {len(many):,} in {long:.0f} s")
