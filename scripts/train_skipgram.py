from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.formats.embeddings import write_word2vec
from hubless.jobs import job
from hubless.vectors.skipgram import Training, train_skipgram
from hubless.vectors.words import word_stream

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params = snakemake.params
    words, stream = word_stream(TokenStore(snakemake.input[0]), **params.limits)
    training = Training(**params.training, seed=params.seed, threads=snakemake.threads)
    write_word2vec(snakemake.output[0], words, train_skipgram(stream, training))
