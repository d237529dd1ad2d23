from typing import TYPE_CHECKING

from hubless.formats.tables import write_json
from hubless.glossary.evaluation import evaluate_glossary
from hubless.glossary.splits import read_distractors, read_split
from hubless.jobs import job
from hubless.terms.catalogue import Catalogue
from hubless.vectors.contexts import Contexts

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given, number = snakemake.input, {"split": int(snakemake.wildcards.split)}
    source, target = map(Catalogue.load, given.catalogues)
    split, distractors = read_split(given.split), read_distractors(given.coverage)
    rows = evaluate_glossary(
        source,
        target,
        split,
        distractors,
        snakemake.params.seed,
        [*map(Contexts.load, given.catalogues)],
    )
    write_json(snakemake.output[0], [row | number for row in rows])
