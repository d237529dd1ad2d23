from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.datasets.sources import single_file
from hubless.glossary.glossary import listed_keys
from hubless.jobs import job
from hubless.terms.catalogue import build_catalogue
from hubless.vectors.contexts import describe_contexts

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given, params = snakemake.input, snakemake.params
    store, queries = TokenStore(given.store), given.queries and single_file(given.queries)
    terms = build_catalogue(
        store,
        listed_keys(store, snakemake.wildcards.side, given.coverage, queries),
        compounds=params.compounds,
        min_count=params.min_count,
        nouns_only=True,
    )
    terms.save(snakemake.output[0])
    contexts = describe_contexts(store, terms.occurrences, terms.counts, params.seed, terms.keys)
    contexts.save(snakemake.output[0])
