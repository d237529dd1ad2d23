import shutil
from typing import TYPE_CHECKING

from hubless.datasets.kyoto import DICTIONARY, TEXT_DIGEST, extract_kyoto
from hubless.datasets.sources import single_file
from hubless.jobs import job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with job(snakemake.log):
    english, japanese, all_japanese, lexicon, dictionary = snakemake.output
    digest = TEXT_DIGEST if snakemake.params.checked else ""
    extract_kyoto(
        single_file(snakemake.input), english, japanese, all_japanese, lexicon, digest=digest
    )
    shutil.copyfile(DICTIONARY, dictionary)
