"""A corpus's last step, which writes its stores and its figures; and all steps in one call."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from hubless.corpus.checks import check_corpus, not_in_its_language
from hubless.corpus.merge import Shards, write_store
from hubless.corpus.selection import COPY, FOREIGN, left_out
from hubless.corpus.shards import analyse_shard
from hubless.corpus.spool import reading_for, spool_corpus
from hubless.formats.files import list_corpus
from hubless.formats.tables import StrPath, write_json, write_table

MOST_FOREIGN = 0.98  # share of the paragraphs; a folder may well hold both languages
NOTABLY_FOREIGN = 0.25
WARNINGS_SHOWN = 20

logger = logging.getLogger(__name__)


def finish_corpus(shards: Shards, folder: Path, name: str) -> None:
    """Write `store`, `whole`, `stats.json` and `skipped.tsv`, and check that they make sense."""
    failures = shards.report["failures"]
    warnings = [f"Skipped {failure}." for failure in failures[:WARNINGS_SHOWN]]
    if more := len(failures[WARNINGS_SHOWN:]):
        warnings.append(f"{more} more files of {name} cannot be read; skipped.tsv lists them.")
    reasons = left_out(shards)
    share = np.sum(reasons.get(FOREIGN, 0)) / max(1, len(shards.sizes))
    if share > MOST_FOREIGN:
        finding = f"{share:.0%} of its paragraphs are in another"
        raise not_in_its_language(name, shards.language, finding)
    if share > NOTABLY_FOREIGN:
        warnings.append(f"Skipped {share:.0%} of the paragraphs of {name}: another language.")

    rows = _skipped_rows(shards, reasons)
    empty_documents = shards.document_count - len(np.unique(shards.documents))
    skipped = +Counter({"documents without text": empty_documents})
    for _, reason, count in rows:
        skipped[reason] += count
    stats = write_store(folder / "store", shards, reasons)
    check_corpus(folder / "store", name, skipped)
    whole = write_store(folder / "whole", shards, {})
    stats |= {"skipped": skipped, "warnings": warnings, "whole": whole}
    write_json(folder / "stats.json", stats)
    write_table(folder / "skipped.tsv", ["file", "reason", "count"], rows)
    for warning in warnings:
        logger.warning(warning)


def _skipped_rows(shards: Shards, reasons: dict[str, np.ndarray]) -> list[tuple[str, str, int]]:
    """File, reason and count, for what the readers skipped and what the store leaves out."""
    rows = [*map(tuple, shards.report["skipped"])]
    for reason, segments in reasons.items():
        for file, count in Counter(shards.files[segments].tolist()).items():
            rows.append((shards.report["names"][file], reason, 1 if reason == COPY else count))
    return sorted(rows)


def build_store(
    files: Sequence[StrPath],
    folder: StrPath,
    language: str,
    format: str = "auto",
    whole: bool = False,
) -> None:
    """From files to one unchecked store. `whole` keeps copies, boilerplate and other languages."""
    with TemporaryDirectory() as scratch:
        spool, report, shard = (Path(scratch, name) for name in ("spool", "report", "shard.npz"))
        listing = list_corpus(map(str, files))
        spool_corpus(listing, spool, report, reading_for(language, format=format))
        analyse_shard(spool, shard, 0, 1, format=format, language=language)
        shards = Shards([shard], report, format=format, language=language)
        write_store(Path(folder), shards, {} if whole else left_out(shards))
