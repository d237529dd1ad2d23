from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.formats import stored
from hubless.jobs import job
from hubless.papers.sparsification.nouns import skipgram_nouns

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    store, params = TokenStore(snakemake.input[0]).as_tagged(), snakemake.params
    nouns = skipgram_nouns(store, compounds=params.compounds, **params.training)
    stored.save(nouns, snakemake.output[0])
