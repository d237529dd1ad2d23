from typing import TYPE_CHECKING

from hubless.datasets.sources import single_file
from hubless.formats.embeddings import read_embeddings
from hubless.formats.stored import load
from hubless.formats.tables import write_table
from hubless.formats.wordlists import read_synonym_pairs
from hubless.jobs import job
from hubless.papers.synonym_baselines import by_cosine, by_encoder
from hubless.synonyms.evaluation import COLUMNS, Evaluation
from hubless.synonyms.kinds import vector_rows
from hubless.terms.side import Side

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    given, params = snakemake.input, snakemake.params
    side = Side.load(given.store, given.catalogue)
    words, vectors = read_embeddings(given.vectors)
    rows = vector_rows(side, words)
    evaluation = Evaluation(side, read_synonym_pairs(single_file(given.pairs)), rows >= 0)
    baselines = {"cosine": by_cosine(vectors, rows)} if params.experiments else {}
    if params.experiments and given.encoded:
        baselines["encoder"] = by_encoder(given.encoded[0], rows >= 0)
    figures = evaluation.rows(load(given.evidence), baselines, params.seed)
    write_table(snakemake.output[0], COLUMNS, figures)
