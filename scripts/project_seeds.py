from typing import TYPE_CHECKING

from hubless.glossary.splits import read_distractors, read_split
from hubless.jobs import job
from hubless.papers.sparsification.contexts import ContextVectors
from hubless.papers.sparsification.projection import paper_task

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    source, target = map(ContextVectors.load, snakemake.input.contexts)
    split, distractors = (
        read_split(snakemake.input.split),
        read_distractors(snakemake.input.coverage),
    )
    paper_task(source, target, split, distractors).save(snakemake.output[0])
