import gc
from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.report.handover import hand_over
from hubless.report.product import Product

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

gc.disable()  # it would walk a million rows again and again, and they hold no cycles
with job(snakemake.log):
    product = Product(**snakemake.input, settings=snakemake.params.settings)
    hand_over(product, dict(snakemake.output.items()), snakemake.params.headers)
