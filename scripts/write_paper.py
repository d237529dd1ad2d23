from typing import TYPE_CHECKING

from hubless.datasets.sources import source_files
from hubless.jobs import job
from hubless.papers.page import write_paper

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params, files = snakemake.params, snakemake.input
    write_paper(
        snakemake.output.page,
        snakemake.output.claims,
        settings=params.settings,
        notices=params.notices,
        inputs={key: source_files(named, files[key]) for key, named in params.sources.items()},
    )
