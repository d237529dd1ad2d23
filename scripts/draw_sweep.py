from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.papers.sparsification.figures import draw_hubs, draw_sweep
from hubless.papers.sparsification.sweep_table import Sweep, read_hubs

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    draw_sweep(Sweep.read(snakemake.input.sweep), snakemake.output.sweep, snakemake.params.notice)
    draw_hubs(read_hubs(snakemake.input.hubs), snakemake.output.hubs, snakemake.params.notice)
