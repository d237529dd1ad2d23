from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.report.publish import publish_exports

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    publish_exports(snakemake.input[0], dict(snakemake.output.items()), **snakemake.params.export)
