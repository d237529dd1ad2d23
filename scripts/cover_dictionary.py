from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.glossary.coverage import write_coverage
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    write_coverage(
        single_file(snakemake.input.dictionary) if snakemake.input.dictionary else None,
        snakemake.input.stores,
        snakemake.output[0],
        min_count=snakemake.params.min_count,
        columns=snakemake.params.columns,
    )
