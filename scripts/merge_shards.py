from pathlib import Path
from typing import TYPE_CHECKING

from hubless.corpus.build import finish_corpus
from hubless.corpus.merge import Shards
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    shards = Shards(snakemake.input.shards, snakemake.input.files, **snakemake.params.analysis)
    finish_corpus(shards, Path(snakemake.output.stats).parent, snakemake.wildcards.corpus)
