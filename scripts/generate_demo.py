from typing import TYPE_CHECKING

from hubless.datasets.demo import write_demo
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    write_demo(**snakemake.output, documents=snakemake.params.documents, seed=snakemake.params.seed)
