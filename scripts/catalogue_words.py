from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.datasets.sources import single_file
from hubless.jobs import job
from hubless.synonyms.terms import catalogue_words

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given, params = snakemake.input, snakemake.params
    catalogue_words(
        TokenStore(given.store),
        given.queries and single_file(given.queries),
        compounds=params.compounds,
        min_count=params.min_count,
    ).save(snakemake.output[0])
