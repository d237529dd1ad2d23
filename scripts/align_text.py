from typing import TYPE_CHECKING

import numpy as np

from hubless.evidence.alignment import align
from hubless.formats.stored import load, save
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    translated, votes = align(snakemake.input.stores, load(snakemake.input.catalogue))
    np.save(snakemake.output.segments, translated)
    save(votes, snakemake.output.votes)
