from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.jobs import job
from hubless.synonyms.evaluation import Evaluation, write_evaluation
from hubless.synonyms.evidence import Evidence
from hubless.synonyms.vocabulary import Vocabulary
from hubless.terms.side import Side

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given = snakemake.input
    side = Side.load(given.store, given.catalogue)
    vocabulary = Vocabulary(side.terms, Evidence.load(given.evidence))
    evaluation = Evaluation(side, vocabulary, given.vectors)
    write_evaluation(
        evaluation, single_file(given.pairs), snakemake.output[0], snakemake.params.seed
    )
