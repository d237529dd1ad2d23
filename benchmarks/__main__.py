"""Run each stage beside its peer, and print the ratios. See docs/benchmarks.md."""

import argparse
import os
from importlib import import_module
from pathlib import Path

STAGES = [
    "skipgram",
    "japanese",
    "english",
    "cooccurrence",
    "wikitext",
    "reading",
    "search",
    "jobs",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("stages", nargs="*", help=f"any of {', '.join(STAGES)}; by default all")
parser.add_argument("--data", type=Path, default="../shared/data", help="the folder of inputs")
arguments = parser.parse_args()
if unknown := set(arguments.stages) - set(STAGES):
    parser.error(f"no such stage: {', '.join(unknown)}")
if not arguments.data.is_dir():
    parser.error(f"{arguments.data} is no folder; docs/benchmarks.md lists what --data must hold")

# Before numpy loads: idle BLAS threads spin, and would be charged to either side.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
print("| Stage | Case | Peer | Peer's | Ours | Ratio |\n|---|---|---|---|---|---|")
for stage in arguments.stages or STAGES:
    module = vars(import_module(f"benchmarks.{stage}"))
    for name, unit in {"compare": "s", "compare_memory": "MB"}.items():
        for case, peer, theirs, ours in module[name](arguments.data) if name in module else []:
            figures = f"{theirs:.3g} {unit} | {ours:.3g} {unit} | {theirs / ours:.2f}"
            print(f"| {stage} | {case} | {peer} | {figures} |", flush=True)
    if "report" in module:  # whole jobs have a score as well as a time
        print("", *module["report"](arguments.data), sep="\n")
