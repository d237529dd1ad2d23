from typing import TYPE_CHECKING

from hubless.jobs import job
from hubless.report.product import Product
from hubless.report.review import write_review_page

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    product = Product(**snakemake.input, settings=snakemake.params.settings)
    ranked = [s for group in product.ranked.values() for s in group]
    write_review_page(
        snakemake.output[0],
        ranked,
        term_examples={w: product.examples.of(0, w) for w in product.ranked},
        candidate_examples={w: product.examples.of(-1, w) for w in {s.candidate for s in ranked}},
        languages=product.subject[1:],
        decided={d[:2]: d.accepts for d in product.settling.on_pairs},
        unanswered=list(product.reasons.items()),
        measure="confidence",
        config_key=f"{product.subject.branch}.decisions",
        **snakemake.params.wording,
    )
