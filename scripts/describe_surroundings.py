from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.evidence.context import describe_surroundings
from hubless.formats.stored import load, save
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    store, terms = TokenStore(snakemake.input.store), load(snakemake.input.catalogue)
    save(describe_surroundings(store, terms, snakemake.params.seed), snakemake.output[0])
