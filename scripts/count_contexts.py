from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.formats import stored
from hubless.jobs import job
from hubless.papers.sparsification.nouns import noun_vectors

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params = snakemake.params
    nouns = noun_vectors(
        TokenStore(snakemake.input[0]).as_tagged(),
        compounds=params.compounds,
        window=params.window,
        min_count=params.min_count,
    )
    stored.save(nouns, snakemake.output[0])
