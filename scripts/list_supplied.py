from typing import TYPE_CHECKING

from hubless.formats.tables import write_json
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    write_json(snakemake.output[0], {"files": snakemake.params.files})
