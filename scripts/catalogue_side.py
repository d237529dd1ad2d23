from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.datasets.sources import single_file
from hubless.formats.stored import load
from hubless.glossary.catalogues import catalogue_side
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given, params = snakemake.input, snakemake.params
    catalogue_side(
        TokenStore(given.store),
        snakemake.wildcards.side,
        given.coverage,
        given.queries and single_file(given.queries),
        given.votes and load(given.votes).keys,
        snakemake.output[0],
        compounds=params.compounds,
        min_count=params.min_count,
    )
