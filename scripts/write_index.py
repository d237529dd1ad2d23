from pathlib import Path
from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.report.overview import Overview

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    page = Path(snakemake.output[0])
    overview = Overview(page.parent, snakemake.params.settings, snakemake.input)
    overview.write(page, snakemake.params.notice)
