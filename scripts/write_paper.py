from typing import TYPE_CHECKING

from hubless.datasets.sources import source_files
from hubless.jobs import job
from hubless.papers.page import write_paper

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params, files, output = snakemake.params, dict(snakemake.input.items()), snakemake.output
    files |= {key: source_files(files[key]) + own for key, own in params.own_files.items()}
    write_paper(output.page, output.claims, params.settings, params.notices, files)
