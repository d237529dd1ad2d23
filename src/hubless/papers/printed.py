"""The figures that the two papers print, in the form of a run's own results."""

from pathlib import Path

from hubless.formats.tables import read_json
from hubless.papers.sparsification.sweep_table import Sweep

# Shigeto, Shimbo and Matsumoto name no order of zeroing, so Table 3 is listed under both.
SWEEP = Sweep.read(Path(__file__).with_name("printed-sweep.tsv"))
DATASET = {"source": 139_404, "target": 512_504, "pair": 1_213, "distractor": 1_366}
# Joko, Matsuda and Yamaguchi.
EXPERIMENTS = read_json(Path(__file__).with_name("printed-experiments.json"))
