from typing import TYPE_CHECKING

from hubless.formats import stored
from hubless.formats.tables import write_json
from hubless.glossary.splits import read_distractors, read_split
from hubless.jobs import job
from hubless.papers.baseline import evaluate_baseline

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given, number = snakemake.input, {"split": int(snakemake.wildcards.split)}
    source, target = map(stored.load, given.vectors)
    rows = evaluate_baseline(
        source, target, read_split(given.split), read_distractors(given.coverage)
    )
    write_json(snakemake.output[0], [row | number for row in rows])
