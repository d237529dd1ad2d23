from typing import TYPE_CHECKING

import numpy as np

from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    np.save(snakemake.output[0], np.concatenate([np.load(shard) for shard in snakemake.input]))
