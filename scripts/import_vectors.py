from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.formats.embeddings import read_embeddings, write_word2vec
from hubless.jobs import job
from hubless.neighbors.arrays import unit_rows

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    words, vectors = read_embeddings(single_file(snakemake.input))
    write_word2vec(snakemake.output[0], words, unit_rows(vectors))
