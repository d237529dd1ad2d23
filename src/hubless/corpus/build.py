"""A corpus's last step, which writes its stores and its figures; and all steps in one call."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from hubless.corpus.checks import check_corpus, not_in_its_language
from hubless.corpus.merge import Shards, write_store
from hubless.corpus.selection import COPY, FOREIGN, left_out
from hubless.corpus.shards import analyse_shard
from hubless.corpus.spool import reading_for, spool_corpus
from hubless.formats.documents.readers import is_prose
from hubless.formats.files import list_corpus
from hubless.formats.tables import StrPath, read_json, write_json, write_table
from hubless.languages import language_for

MOST_FOREIGN = 0.98  # share of the paragraphs; a folder may well hold both languages
NOTABLY_FOREIGN = 0.25
WARNINGS_SHOWN = 20

logger = logging.getLogger(__name__)


def build_store(
    files: Sequence[StrPath],
    folder: StrPath,
    *,
    language: str,
    format: str = "auto",
    whole: bool = False,
    **reading: Any,
) -> dict[str, Any]:
    """From files or folders to a store, in this process. Returns the figures.

    `whole` keeps copies, boilerplate and other languages. `reading` takes encoding, fields, years.
    """
    with TemporaryDirectory() as scratch:
        spool, report, shard = (Path(scratch, name) for name in ("spool", "report", "shard.npz"))
        listing = list_corpus(map(str, files))
        spool_corpus(listing, spool, report, reading_for(language, format=format, **reading))
        analyse_shard(spool, shard, 0, 1, format=format, language=language)
        corpus = Corpus([shard], report, format=format, language=language)
        return corpus.write(folder, whole) | {"skipped": corpus.skipped_counts()}


class Corpus:
    """The analysed text, and what the products leave out of it."""

    def __init__(
        self, shards: Sequence[StrPath], report: StrPath, *, format: str, language: str
    ) -> None:
        self.shards, self.report = Shards(shards), read_json(report)
        self.header = {"language": language, "verbatim": format == "tokens"}
        self.left_out = left_out(self.shards, language_for(language), is_prose(format))

    def write(self, folder: StrPath, whole: bool) -> dict[str, Any]:
        kept = whole | ~np.any([*self.left_out.values()], axis=0)
        return write_store(Path(folder), self.shards, kept, self.report["names"], **self.header)

    def skipped(self) -> list[tuple[str, str, int]]:
        """File, reason and count."""
        rows = [*map(tuple, self.report["skipped"])]
        for reason, segments in self.left_out.items():
            for file, count in Counter(self.shards.files[segments].tolist()).items():
                rows.append((self.report["names"][file], reason, 1 if reason == COPY else count))
        return sorted(rows)

    def skipped_counts(self) -> dict[str, int]:
        counts = Counter({"documents without text": self.shards.empty_documents})
        for _, reason, count in self.skipped():
            counts[reason] += count
        return dict(+counts)


def finish_corpus(corpus: Corpus, folder: StrPath, name: str) -> None:
    """Write `store`, `whole`, `stats.json` and `skipped.tsv`, and check that they make sense."""
    folder, failures = Path(folder), corpus.report["failures"]
    warnings = [f"Skipped {failure}." for failure in failures[:WARNINGS_SHOWN]]
    if more := len(failures[WARNINGS_SHOWN:]):
        warnings.append(f"{more} more files of {name} cannot be read; skipped.tsv lists them.")
    foreign = corpus.left_out.get(FOREIGN, np.zeros(0))
    share = foreign.sum() / max(1, len(foreign))
    if share > MOST_FOREIGN:
        evidence = f"{share:.0%} of its paragraphs are in another"
        raise not_in_its_language(name, str(corpus.header["language"]), evidence)
    if share > NOTABLY_FOREIGN:
        warnings.append(f"Skipped {share:.0%} of the paragraphs of {name}: another language.")
    stats = corpus.write(folder / "store", whole=False)
    stats |= {"skipped": corpus.skipped_counts(), "warnings": warnings}
    check_corpus(folder / "store", name, stats["skipped"])
    stats["whole"] = corpus.write(folder / "whole", whole=True)
    write_json(folder / "stats.json", stats)
    write_table(folder / "skipped.tsv", ["file", "reason", "count"], corpus.skipped())
    for warning in warnings:
        logger.warning(warning)
