from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.papers.sparsification.sweep import collect_sweep

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    collect_sweep(snakemake.input, snakemake.output.sweep, snakemake.output.hubs)
