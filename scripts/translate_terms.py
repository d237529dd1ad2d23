from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.glossary.glossary import write_glossary
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    queries = given.queries and single_file(given.queries)
    write_glossary(
        dict(given.items()),
        queries,
        snakemake.params.languages,
        snakemake.output[0],
        snakemake.params.seed,
    )
