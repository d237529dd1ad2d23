import gc
from typing import TYPE_CHECKING

from hubless.formats.tables import read_table
from hubless.jobs import job
from hubless.report.product import Product
from hubless.report.review import write_review_page

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

gc.disable()  # it would walk a million rows again and again, and they hold no cycles
with job(snakemake.log):
    parts = dict(snakemake.input.items())
    evaluation = parts.pop("evaluation", None)
    measured = bool(read_table(evaluation) if evaluation else parts["word_list"])
    product = Product(**parts, settings=snakemake.params.settings)
    write_review_page(snakemake.output[0], product, measured=measured, **snakemake.params.wording)
