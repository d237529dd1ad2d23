from typing import TYPE_CHECKING

from hubless.corpus.shards import analyse_shard
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    shard, shards = int(snakemake.wildcards.shard), int(snakemake.wildcards.shards)
    analyse_shard(
        snakemake.input[0], snakemake.output[0], shard, shards, **snakemake.params.analysis
    )
