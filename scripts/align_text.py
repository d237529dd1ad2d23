from typing import TYPE_CHECKING

from hubless.evidence.alignment import align
from hubless.jobs import job
from hubless.terms.catalogue import Catalogue

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    align(snakemake.input.stores, Catalogue.load(snakemake.input.catalogue), **snakemake.output)
