from typing import TYPE_CHECKING

from hubless.formats.tables import write_json
from hubless.glossary.evaluation import evaluate_glossary
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    rows = evaluate_glossary(dict(snakemake.input.items()), snakemake.params.seed)
    write_json(snakemake.output[0], [*rows])
