from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.jobs import job
from hubless.synonyms.evidence import Evidence
from hubless.synonyms.lists import write_synonyms
from hubless.synonyms.vocabulary import Vocabulary
from hubless.terms.side import Side

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    side = Side.load(given.store, given.catalogue)
    write_synonyms(
        side,
        Vocabulary(side.terms, Evidence.load(given.evidence)),
        given.pairs and single_file(given.pairs),
        given.queries and single_file(given.queries),
        given.decisions,
        table=snakemake.output.table,
        seed=snakemake.params.seed,
    )
