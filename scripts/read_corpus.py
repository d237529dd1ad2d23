from typing import TYPE_CHECKING

from hubless.corpus.spool import reading_for, spool_corpus
from hubless.datasets.sources import made_file, source_files
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params, output = snakemake.params, snakemake.output
    made = source_files(filter(made_file, params.sources), snakemake.input)
    params.listing.names |= {file: file.name for file in made}
    reading = reading_for(beside=params.beside, **params.reading)
    spool_corpus(params.listing, output.spool, output.files, reading, snakemake.threads)
