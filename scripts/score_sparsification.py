from typing import TYPE_CHECKING

from hubless.formats.tables import write_json
from hubless.jobs import job
from hubless.papers.sparsification.sweep import score_sparsification
from hubless.papers.sparsification.task import Task

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    split, a = int(snakemake.wildcards.split), float(snakemake.wildcards.a)
    write_json(snakemake.output[0], score_sparsification(Task.load(snakemake.input[0]), split, a))
