"""A sample of one year's MEDLINE citations, from as few baseline files as will hold it."""

import logging
import math
import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median_low
from xml.sax.saxutils import escape

from hubless.datasets.atomic import atomically
from hubless.datasets.download import download, fetch, list_folder
from hubless.errors import InputError
from hubless.formats.documents.pubmed import Citation, read_citations
from hubless.formats.tables import StrPath

BASELINE_NAME = r"(?:pubmed|medline)(\d\d)n\d+\.xml\.gz"
SENTENCE_BREAK = re.compile(r"[.!?]\s+[A-Z]")
PUBLICATION_YEAR = re.compile(rb"<PubDate>\D*(\d{4})")
SAMPLED_FILES = 100
GZIP = 16 + zlib.MAX_WBITS

logger = logging.getLogger(__name__)


def download_medline(url: str, folder: StrPath, *, year: int, sentences: int) -> list[Path]:
    """Write whole citations of `year`, about `sentences` in all, as one file in `pubmed` format.

    Baseline files that are already in `folder` count first; if they are enough, no network is
    needed. `url` is the listing of the baseline.
    """
    folder = Path(folder)
    sample = folder / f"medline-{year}-{sentences}.xml"
    if sample.exists():
        return [sample]
    present = [path.name for path in folder.glob("*") if re.fullmatch(BASELINE_NAME, path.name)]
    found = {name: _count(folder / name, year, sentences) for name in _newest_edition(present)}
    if sum(found.values()) < sentences:
        found = _download_more(url.rstrip("/"), folder, found, year, sentences)
    sources = [folder / name for name in sorted(found) if found[name]]
    if not sources:
        raise InputError(
            f"{url}: found no citations of {year}; choose another year, or {_by_hand(folder, year)}"
        )
    _write_sample(sample, sources, year, sentences)
    return [sample]


def _by_hand(folder: Path, year: int) -> str:
    return f"save baseline files (pubmedYYnNNNN.xml.gz) that hold {year} by hand in {folder}"


def _newest_edition(names: list[str]) -> list[str]:
    """Every yearly edition repeats the citations of the last, so two must never be mixed."""
    editions = {name: re.sub(BASELINE_NAME, r"\1", name) for name in names}
    newest = max(editions.values(), default="")
    return [name for name in names if editions[name] == newest]


def _download_more(
    url: str, folder: Path, found: dict[str, int], year: int, sentences: int
) -> dict[str, int]:
    """Extend `found`, the sentences of `year` in each file, until they are enough."""
    by_hand = _by_hand(folder, year)
    names = _newest_edition(list_folder(f"{url}/", BASELINE_NAME, by_hand))
    found = {name: count for name, count in found.items() if name in names}
    logger.info("Looking for %d among the baseline's %d files", year, len(names))
    for name in _files_of_year(url, names, year, by_hand):
        if name not in found:
            path = download(f"{url}/{name}", folder / name, _md5(f"{url}/{name}.md5", by_hand))
            found[name] = _count(path, year, sentences)
        if sum(found.values()) >= sentences:
            break
    return found


def _files_of_year(url: str, names: list[str], year: int, by_hand: str) -> Iterator[str]:
    """The files that are mostly of `year`, judged by their start, then any that may hold some.

    Their order follows the years too loosely for a bisection. So a spread of files is sampled,
    and the search begins around the samples that come nearest.
    """

    @cache
    def gaps(index: int) -> list[float]:
        """How many years from `year` each of a file's first citations is."""
        address = f"{url}/{names[index]}"
        try:
            xml = zlib.decompressobj(GZIP).decompress(fetch(address, by_hand, start_only=True))
        except zlib.error:
            raise InputError(f"{address}: not sound gzip; run again later, or {by_hand}") from None
        return [abs(int(found) - year) for found in PUBLICATION_YEAR.findall(xml)] or [math.inf]

    step = math.ceil(len(names) / SAMPLED_FILES)
    for sampled in sorted(range(0, len(names), step), key=lambda index: median_low(gaps(index))):
        around = range(max(0, sampled - step + 1), min(len(names), sampled + step))
        yield from (names[index] for index in around if median_low(gaps(index)) == 0)
    yield from (name for index, name in enumerate(names) if min(gaps(index)) <= 1)


def _md5(url: str, by_hand: str) -> str:
    if digest := re.search(rb"\b[0-9a-fA-F]{32}\b", fetch(url, by_hand)):
        return f"md5:{digest[0].decode()}"
    raise InputError(f"{url}: holds no MD5 checksum; run again later, or {by_hand}")


def _take(paths: list[Path], year: int, sentences: int) -> Iterator[tuple[Citation, int]]:
    """The first citations of `year`, each with the sentences so far, until those are enough."""
    total = 0
    for path in paths:
        for citation in read_citations(path):
            if citation.year == year and citation.paragraphs:
                total += sum(1 + len(SENTENCE_BREAK.findall(text)) for text in citation.paragraphs)
                yield citation, total
                if total >= sentences:
                    return


def _count(path: Path, year: int, sentences: int) -> int:
    return max((total for _, total in _take([path], year, sentences)), default=0)


def _write_sample(sample: Path, sources: list[Path], year: int, sentences: int) -> None:
    total = 0
    with atomically(sample) as partial, partial.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<PubmedArticleSet>\n')
        for citation, so_far in _take(sources, year, sentences):
            file.write(_as_xml(citation))
            total = so_far
        file.write("</PubmedArticleSet>\n")
    names = ", ".join(path.name for path in sources)
    logger.info("Took about %d sentences of %d from %s", total, year, names)
    if total < sentences:
        logger.warning("Found only about %d of the %d sentences asked for", total, sentences)


def _as_xml(citation: Citation) -> str:
    title, *abstract = map(escape, citation.paragraphs)
    parts = "".join(f"<AbstractText>{part}</AbstractText>" for part in abstract)
    return (
        "<PubmedArticle><MedlineCitation><Article><Journal><JournalIssue>"
        f"<PubDate><Year>{citation.year}</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle><Abstract>{parts}</Abstract>"
        "</Article></MedlineCitation></PubmedArticle>\n"
    )
