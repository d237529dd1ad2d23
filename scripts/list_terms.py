from typing import TYPE_CHECKING

from hubless.corpus.store import TokenStore
from hubless.jobs import job
from hubless.terms.listing import write_term_list

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    params = snakemake.params
    write_term_list(
        TokenStore(snakemake.input.store),
        snakemake.output[0],
        compounds=params.compounds,
        min_count=params.min_count,
    )
