"""A sample of one year's MEDLINE citations, from as few baseline files as will hold it."""

import logging
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from statistics import median_low

from lxml.builder import E

from hubless.datasets.atomic import atomically
from hubless.datasets.download import download, fetch, list_folder
from hubless.errors import InputError
from hubless.formats.documents.pubmed import Citation, read_citations

BASELINE_NAME = r"(?:pubmed|medline)\d\dn\d+\.xml\.gz"
SENTENCE_BREAK = re.compile(r"[.!?]\s+[A-Z]")
PUBLICATION_YEAR = re.compile(rb"<PubDate>\D*(\d{4})")
MD5 = re.compile(rb"\b[0-9a-fA-F]{32}\b")
FILES_A_PASS = 100
START_BYTES = 1 << 16  # enough for some dozens of citations
GZIP = 16 + zlib.MAX_WBITS

logger = logging.getLogger(__name__)


def download_medline(url: str, folder: Path, *, year: int, sentences: int) -> list[Path]:
    """Write whole citations of `year`, about `sentences` in all, as one file in `pubmed` format.

    `url` lists the baseline's files. Those that are already in `folder` may be enough.
    """
    sample = folder / f"medline-{year}-{sentences}.xml"
    if sample.exists():
        return [sample]
    by_hand = f"save baseline files (pubmedYYnNNNN.xml.gz) that hold {year} by hand in {folder}"
    count = cache(lambda file: sum(map(_sentences, _citations([file], year))))
    downloads = _download_year(url.rstrip("/"), folder, year, by_hand)
    while (found := sum(map(count, _present(folder)))) < sentences:
        if not next(downloads, None):
            break
    if not found:
        raise InputError(f"{url}: found no citations of {year}; choose another year, or {by_hand}")
    if found < sentences:
        logger.warning("Found only about %d of the %d sentences asked for", found, sentences)
    with atomically(sample) as partial:
        _write_sample(partial, _citations(filter(count, _present(folder)), year), sentences)
    return [sample]


def _present(folder: Path) -> list[Path]:
    names = [path.name for path in folder.glob("*") if re.fullmatch(BASELINE_NAME, path.name)]
    return [folder / name for name in _newest_edition(names)]


def _newest_edition(names: list[str]) -> list[str]:
    """Every yearly edition repeats the citations of the last, so two must never be mixed."""
    edition = max(names, default="").rpartition("n")[0]
    return sorted(name for name in names if name.startswith(edition))


def _download_year(url: str, folder: Path, year: int, by_hand: str) -> Iterator[Path]:
    """One by one, the files that start with citations of `year`, then any that may hold some.

    Their order follows the years too loosely for a bisection, so passes spread over all of them.
    """
    names = _newest_edition(list_folder(f"{url}/", BASELINE_NAME, by_hand))
    step = math.ceil(len(names) / FILES_A_PASS)
    spread = [name for first in range(step) for name in names[first::step]]

    @cache
    def gaps(name: str) -> list[float]:
        """How many years from `year` each of a file's first citations is."""
        start = fetch(f"{url}/{name}", by_hand, first_bytes=START_BYTES)
        try:
            years = PUBLICATION_YEAR.findall(zlib.decompressobj(GZIP).decompress(start))
        except zlib.error:
            raise InputError(f"{url}/{name}: not gzip; run again later, or {by_hand}") from None
        return [abs(int(found) - year) for found in years] or [math.inf]

    likely = (name for name in spread if median_low(gaps(name)) == 0)
    possible = (name for name in names if min(gaps(name)) <= 1)
    for name in chain(likely, possible):
        if not (md5 := MD5.search(fetch(f"{url}/{name}.md5", by_hand))):
            raise InputError(f"{url}/{name}.md5: holds no checksum; run again later, or {by_hand}")
        yield download(f"{url}/{name}", folder / name, f"md5:{md5[0].decode()}")


def _citations(files: Iterable[Path], year: int) -> Iterator[Citation]:
    for file in files:
        yield from (each for each in read_citations(file) if each.year == year and each.paragraphs)


def _sentences(citation: Citation) -> int:
    return sum(1 + len(SENTENCE_BREAK.findall(text)) for text in citation.paragraphs)


def _write_sample(path: Path, citations: Iterator[Citation], sentences: int) -> None:
    sample = E.PubmedArticleSet()
    while sentences > 0 and (citation := next(citations, None)):
        title, *parts = citation.paragraphs
        journal = E.Journal(E.JournalIssue(E.PubDate(E.Year(str(citation.year)))))
        article = E.Article(journal, E.ArticleTitle(title), E.Abstract(*map(E.AbstractText, parts)))
        sample.append(E.PubmedArticle(E.MedlineCitation(article)))
        sentences -= _sentences(citation)
    sample.getroottree().write(path, encoding="utf-8", xml_declaration=True, pretty_print=True)
