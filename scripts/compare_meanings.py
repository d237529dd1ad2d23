from typing import TYPE_CHECKING

import numpy as np

from hubless.evidence.encoder import Meaning
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    source, target = map(np.load, snakemake.input)
    Meaning(source, target).save(snakemake.output[0])
