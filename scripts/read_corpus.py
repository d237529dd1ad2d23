from typing import TYPE_CHECKING

from hubless.corpus.spool import reading_for, spool_corpus
from hubless.datasets.sources import source_files
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params, output = snakemake.params, snakemake.output
    params.listing.names |= {file: file.name for file in source_files(snakemake.input)}
    reading = reading_for(beside=params.beside, **params.reading)
    spool_corpus(params.listing, output.spool, output.files, reading, snakemake.threads)
