from typing import TYPE_CHECKING

from hubless.glossary.evaluation import collect_evaluation
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    collect_evaluation(snakemake.input, snakemake.output.evaluation, snakemake.output.calibration)
