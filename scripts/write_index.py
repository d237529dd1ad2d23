from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.report.overview import write_overview

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    write_overview(snakemake.output[0], snakemake.params.settings, snakemake.params.notice)
