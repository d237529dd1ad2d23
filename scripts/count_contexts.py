from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.jobs import job
from hubless.papers.sparsification.contexts import ContextVectors
from hubless.papers.sparsification.nouns import noun_vectors

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params = snakemake.params
    keys, vectors = noun_vectors(
        TokenStore(snakemake.input[0]),
        compounds=params.compounds,
        window=params.window,
        min_count=params.min_count,
    )
    ContextVectors(keys, vectors).save(snakemake.output[0])
