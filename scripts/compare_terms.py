from typing import TYPE_CHECKING

import numpy as np

from hubless.formats.stored import load, save
from hubless.glossary.materials import Comparison
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    source, target = map(load, given.catalogues)
    encoded = [*map(np.load, given.encoded)]
    comparison = Comparison(source, target, np.load(given.segments), load(given.votes), encoded)
    save(comparison, snakemake.output[0])
