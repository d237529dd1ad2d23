from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.formats.tables import write_json
from hubless.jobs import job
from hubless.papers.skipgram.experiments import run_experiments, vectors_and_pairs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    files = snakemake.input
    data = vectors_and_pairs(files.store, files.vectors, single_file(files.pairs))
    write_json(snakemake.output[0], run_experiments(*data, seed=snakemake.params.seed))
