from typing import TYPE_CHECKING

from hubless.evidence.alignment import align
from hubless.formats.stored import load
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    align(snakemake.input.stores, load(snakemake.input.catalogue), **snakemake.output)
