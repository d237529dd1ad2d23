from typing import TYPE_CHECKING

import numpy as np

from hubless.formats import stored
from hubless.glossary.splits import read_distractors, read_split
from hubless.jobs import job
from hubless.papers.sparsification.projection import paper_task, require_pairs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given, params = snakemake.input, snakemake.params
    require_pairs(given.coverage, params.dictionary, params.min_count)
    source, target = map(stored.load, given.contexts)
    task = paper_task(source, target, read_split(given.split), read_distractors(given.coverage))
    np.savez(snakemake.output[0], **task._asdict())
