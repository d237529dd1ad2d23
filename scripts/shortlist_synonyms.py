from typing import TYPE_CHECKING

from hubless.formats.stored import save
from hubless.jobs import job
from hubless.synonyms.kinds import gather_kinds
from hubless.terms.side import Side

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    kinds = gather_kinds(
        Side.load(given.store, given.catalogue),
        snakemake.params.seed,
        own_vectors=next(iter(given.own_vectors), None),
        encoded=next(iter(given.encoded), None),
    )
    save(kinds, snakemake.output[0])
