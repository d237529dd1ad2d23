from typing import TYPE_CHECKING

from hubless.formats.embeddings import read_embeddings
from hubless.jobs import job
from hubless.synonyms.evidence import gather_evidence
from hubless.terms.side import Side

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    side = Side.load(given.store, given.catalogue)
    gather_evidence(side, *read_embeddings(given.vectors)).save(snakemake.output[0])
