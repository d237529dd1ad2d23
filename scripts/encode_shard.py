from typing import TYPE_CHECKING

import numpy as np

from hubless.evidence.encoder import names_to_encode
from hubless.jobs import job
from hubless.vectors.encoder import Encoder
from hubless.vectors.encoder_cache import encode_cached, shard_of

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params = snakemake.params
    every_name = names_to_encode(snakemake.input.catalogue)
    names = shard_of(every_name, int(snakemake.wildcards.shard), params.shards)
    encoder = Encoder(params.model, snakemake.threads)
    np.save(snakemake.output[0], encode_cached(names, encoder, params.cache))
