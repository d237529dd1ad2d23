"""Wikitext to prose, beside gensim's `filter_wiki`, on the articles of real dumps."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path

from gensim.corpora.wikicorpus import filter_wiki

from hubless.formats.documents.readers import read_passages
from hubless.formats.documents.wiki.wikitext import strip_wikitext
from hubless.formats.source import Reading, Source

DUMPS = {"Japanese, 2006": "jawiki-2006", "Japanese, 2022": "jawiki-2022", "English": "enwiki"}
REPEATS = 3


def compare(data: Path) -> Iterator[tuple[str, str, float, float]]:
    for case, name in DUMPS.items():
        dump = data / "formats" / "mediawiki" / f"{name}-head-pages-articles.xml.bz2"
        passages = read_passages(Source(dump, Reading("mediawiki")))
        articles = [passage.text for passage in passages]
        megabytes = sum(len(article.encode()) for article in articles) / 1e6
        yield (
            f"{case}, {megabytes:.1f} MB",
            "gensim's filter_wiki",
            best_seconds(filter_wiki, articles),
            best_seconds(strip_wikitext, articles),
        )


def best_seconds(strip: Callable[[str], str], articles: list[str]) -> float:
    seconds = []
    for _ in range(REPEATS):
        started = time.process_time()
        for article in articles:
            strip(article)
        seconds.append(time.process_time() - started)
    return min(seconds)
