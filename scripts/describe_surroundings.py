from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.evidence.context import describe_surroundings
from hubless.jobs import job
from hubless.terms.catalogue import Catalogue

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    store, terms = TokenStore(snakemake.input.store), Catalogue.load(snakemake.input.catalogue)
    describe_surroundings(store, terms, snakemake.params.seed).save(snakemake.output[0])
