from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.glossary.glossary import write_glossary
from hubless.jobs import job
from hubless.terms.side import Side
from hubless.vectors.contexts import Contexts

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    source, target = map(Side.load, given.stores, given.catalogues)
    write_glossary(
        source,
        target,
        given.coverage,
        given.queries and single_file(given.queries),
        given.decisions,
        table=snakemake.output.table,
        contexts=[*map(Contexts.load, given.catalogues)],
        seed=snakemake.params.seed,
    )
