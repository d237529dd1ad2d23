from typing import TYPE_CHECKING

from hubless.formats.tables import read_json
from hubless.jobs import job
from hubless.papers.skipgram.figures import draw_cosines, draw_weights
from hubless.papers.skipgram.tables import write_experiment_tables

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    results = read_json(snakemake.input[0])
    draw_cosines(results, snakemake.output.cosines, snakemake.params.notice)
    draw_weights(results, snakemake.output.weights, snakemake.params.notice)
    write_experiment_tables(results, dict(snakemake.output.items()))
