from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.datasets.sources import single_file
from hubless.formats.stored import save
from hubless.formats.wordlists import read_terms
from hubless.jobs import job
from hubless.languages import language_for
from hubless.synonyms.terms import catalogue_words

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given, params = snakemake.input, snakemake.params
    store = TokenStore(given.store)
    language = language_for(store.language)
    queries = read_terms(single_file(given.queries), language) if given.queries else []
    terms = catalogue_words(store, queries, compounds=params.compounds, min_count=params.min_count)
    save(terms, snakemake.output[0])
