from typing import TYPE_CHECKING

import numpy as np

from hubless.formats.tables import write_json
from hubless.jobs import job
from hubless.papers.sparsification.sweep import Task, score_baselines

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    task = Task(**np.load(snakemake.input[0]))
    write_json(snakemake.output[0], score_baselines(task, int(snakemake.wildcards.split)))
