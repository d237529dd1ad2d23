from typing import TYPE_CHECKING

from hubless.formats.tables import write_json
from hubless.jobs import job
from hubless.vectors.encoder import Encoder

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    encoder = Encoder(snakemake.params.model)
    write_json(snakemake.output[0], {"model": snakemake.params.model, "digest": encoder.digest})
