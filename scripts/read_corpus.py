from typing import TYPE_CHECKING

from hubless.corpus.spool import spool_corpus
from hubless.datasets.sources import source_files
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    files = source_files(snakemake.params.sources, snakemake.input)
    spool_corpus(
        files, snakemake.output.spool, snakemake.output.skipped, **snakemake.params.reading
    )
