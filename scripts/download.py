from pathlib import Path
from typing import TYPE_CHECKING

from hubless.datasets.download import introduce
from hubless.datasets.sources import fetch_source
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params = snakemake.params
    if params.contact:
        introduce(params.contact)
    name, place = snakemake.wildcards.name, Path(params.place)
    fetch_source(name, params.url, place, snakemake.output[0], params.placed, **params.sample)
