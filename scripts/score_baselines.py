from typing import TYPE_CHECKING

from hubless.formats.tables import write_json
from hubless.jobs import job
from hubless.papers.sparsification.sweep import score_baselines
from hubless.papers.sparsification.task import Task

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    task = Task.load(snakemake.input[0])
    write_json(snakemake.output[0], score_baselines(task, int(snakemake.wildcards.split)))
