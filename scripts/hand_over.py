from typing import TYPE_CHECKING

from hubless.formats.tables import read_table
from hubless.jobs import job
from hubless.report.handover import hand_over
from hubless.report.product import Product
from hubless.report.review import write_review_page

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    parts, params = dict(snakemake.input.items()), snakemake.params
    evaluation = parts.pop("evaluation", None)
    measured = bool(read_table(evaluation) if evaluation else parts["word_list"])
    product = Product(**parts, settings=params.settings)
    hand_over(product, dict(snakemake.output.items()), params.headers)
    write_review_page(snakemake.output.page, product, measured=measured, **params.wording)
