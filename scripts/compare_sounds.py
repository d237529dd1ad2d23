from typing import TYPE_CHECKING

from hubless.evidence.sound import Sound
from hubless.formats.stored import load
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    source, target = map(load, snakemake.input)
    Sound.between(source, target).save(snakemake.output[0])
