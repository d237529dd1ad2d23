from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.lexicon.evaluation import collect_evaluation

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    collect_evaluation(snakemake.input, snakemake.output.evaluation, snakemake.output.calibration)
