from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.formats.embeddings import write_word2vec
from hubless.jobs import job
from hubless.vectors.words import train_words

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    words, vectors = train_words(
        TokenStore(snakemake.input[0]),
        **snakemake.params.training,
        seed=snakemake.params.seed,
        threads=snakemake.threads,
    )
    write_word2vec(snakemake.output[0], words, vectors)
