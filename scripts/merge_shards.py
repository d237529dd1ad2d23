from typing import TYPE_CHECKING

from hubless.corpus.merge import finish_corpus
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    finish_corpus(
        snakemake.input.shards,
        snakemake.input.skipped,
        snakemake.output.store,
        snakemake.output.stats,
        name=snakemake.wildcards.corpus,
        **snakemake.params.analysis,
    )
