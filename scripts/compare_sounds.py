from typing import TYPE_CHECKING

from hubless.evidence.sound import Sound
from hubless.jobs import job
from hubless.terms.catalogue import Catalogue

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    source, target = map(Catalogue.load, snakemake.input)
    Sound.between(source, target).save(snakemake.output[0])
