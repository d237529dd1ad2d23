"""Which files of the MEDLINE baseline hold a year, judged by their first few kilobytes.

The files are in order of PMID. That follows the years only loosely, because old citations were
added in long runs, so a bisection would go astray. A spread of files is sampled instead, and the
others are tried from the most promising stretch outwards.
"""

import heapq
import math
import re
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from statistics import median_low

from hubless.datasets.download import fetch
from hubless.errors import InputError

SAMPLED_FILES = 100
DOUBT_PER_MISS = 0.1  # in years: small, so that the search crosses a run of old citations
SAMPLE_BYTES = 1 << 16
LARGEST_UNPACKED_SAMPLE = 1 << 22
PUBLICATION_YEAR = re.compile(rb"<PubDate>\D*(\d{4})")


def files_of_year(url: str, names: list[str], year: int, by_hand: str) -> Iterator[str]:
    """Lazily yield the files that are mostly of `year`, and then any that might hold some of it."""

    @cache
    def gaps(index: int) -> list[float]:
        """How far from `year` each of a file's first citations is."""
        years = _first_years(f"{url}/{names[index]}", by_hand)
        return [abs(found - year) for found in years] or [math.inf]

    for index in _most_promising_first(len(names), lambda index: median_low(gaps(index))):
        if median_low(gaps(index)) == 0:
            yield names[index]
    for index, name in enumerate(names):
        if min(gaps(index)) <= 1 <= median_low(gaps(index)):
            yield name


def _most_promising_first(files: int, gap: Callable[[int], float]) -> Iterator[int]:
    """Every index, spreading out from the sampled files whose `gap` in years is smallest."""
    sampled = range(0, files, math.ceil(files / SAMPLED_FILES))
    queue = sorted((gap(index), index) for index in sampled)
    done = {-1, files}
    while queue:
        expected, index = heapq.heappop(queue)
        if index in done:
            continue
        done.add(index)
        yield index
        for neighbor in {index - 1, index + 1} - done:
            heapq.heappush(queue, (min(gap(index), expected + DOUBT_PER_MISS), neighbor))


def _first_years(url: str, by_hand: str) -> list[int]:
    start = fetch(url, by_hand, limit=SAMPLE_BYTES)
    try:
        xml = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(start, LARGEST_UNPACKED_SAMPLE)
    except zlib.error as error:
        raise InputError(f"{url}: not a sound gzip file; run again later, or {by_hand}") from error
    return [int(year) for year in PUBLICATION_YEAR.findall(xml)]
