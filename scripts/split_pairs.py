from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.lexicon.splits import write_split

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    number = int(snakemake.wildcards["split"])
    write_split(snakemake.input[0], snakemake.output[0], seed=snakemake.params.seed, number=number)
