from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.jobs import job
from hubless.papers.baseline import skipgram_nouns

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    store, params = TokenStore(snakemake.input[0]), snakemake.params
    skipgram_nouns(store, compounds=params.compounds, **params.training).save(snakemake.output[0])
