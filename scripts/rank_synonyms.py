from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.formats.stored import load
from hubless.formats.wordlists import read_terms
from hubless.jobs import job
from hubless.languages import language_for
from hubless.synonyms.lists import write_synonyms
from hubless.terms.settled import Settled
from hubless.terms.side import Side

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    side = Side.load(given.store, given.catalogue)
    language = side.store.language
    write_synonyms(
        snakemake.output.table,
        side,
        load(given.evidence),
        read_terms(single_file(given.queries), language_for(language)) if given.queries else [],
        Settled.of_synonyms(given.pairs and single_file(given.pairs), given.decisions, language),
        snakemake.params.seed,
    )
