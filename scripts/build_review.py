from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.report.publish import publish_review
from hubless.terms.side import Side

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    sides = list(map(Side.load, given.stores, given.catalogues))
    publish_review(
        given.table,
        given.unanswered,
        given.decisions,
        sides[0],
        sides[-1],
        snakemake.output[0],
        **snakemake.params.wording,
    )
