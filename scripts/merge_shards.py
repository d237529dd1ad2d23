from pathlib import Path
from typing import TYPE_CHECKING

from hubless.corpus.build import Corpus, finish_corpus
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    corpus = Corpus(snakemake.input.shards, snakemake.input.files, **snakemake.params.analysis)
    finish_corpus(corpus, Path(snakemake.output.stats).parent, snakemake.wildcards.corpus)
