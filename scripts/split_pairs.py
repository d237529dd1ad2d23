from typing import TYPE_CHECKING

from hubless.glossary.splits import write_split
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    number = int(snakemake.wildcards["split"])
    write_split(snakemake.input[0], snakemake.output[0], seed=snakemake.params.seed, number=number)
