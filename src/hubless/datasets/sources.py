"""What a path in the config stands for: the user's files, a URL or named data.

A download is never a rule's output, which Snakemake would delete before a rerun. The rule writes
a receipt that lists the files instead.
"""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from hubless.datasets.urls import digest, is_url
from hubless.errors import InputError
from hubless.formats.tables import StrPath, read_json, write_json

RECEIPT = ".receipt.json"
WORDNET_PAIRS = "jwn_synonyms.ver.1.0"


class Named(NamedTuple):
    file: str  # under `results/data`
    size_mb: int  # roughly, as plain text
    title: str


NAMED = {
    "demo:english": Named("demo/english.txt", 1, "Generated text"),
    "demo:japanese": Named("demo/japanese.txt", 1, "Generated text"),
    "demo:dictionary": Named("demo/dictionary.tsv", 0, "The generator's word list"),
    "demo:synonyms": Named("demo/synonyms.tsv", 0, "The generator's synonyms"),
    "kyoto:english": Named("kyoto/english.txt", 30, "Half of NICT's Kyoto articles"),
    "kyoto:japanese": Named("kyoto/japanese.txt", 28, "The other half of the Kyoto articles"),
    "kyoto:japanese-all": Named("kyoto/japanese-all.txt", 56, "All of NICT's Kyoto articles"),
    "kyoto:lexicon": Named("kyoto/lexicon.csv", 0, "The Kyoto corpus's term list"),
    "kyoto:dictionary": Named("kyoto/dictionary.tsv", 0, "Nouns chosen from EDICT"),
    "wordnet:pairs": Named("wordnet" + RECEIPT, 0, "Japanese WordNet"),
    "medline:abstracts": Named("medline" + RECEIPT, 25, "A sample of MEDLINE"),
    "wikipedia:dump": Named("wikipedia" + RECEIPT, 15_000, "A Wikipedia dump"),
    "pne:articles": Named("supplied/pne" + RECEIPT, 75, "PNE articles, as supplied"),
    "lsd:dictionary": Named("supplied/lsd" + RECEIPT, 0, "Life Science Dictionary, as supplied"),
}
UNKNOWN_SIZE_MB = 200
COMPRESSION_RATIO = 4


def made_file(source: str) -> str | None:
    """The file under `results/data` that stands for a source, or None for the user's own files."""
    if is_url(source):
        return url_name(source) + RECEIPT
    if source in NAMED:
        return NAMED[source].file
    if source.startswith(tuple(name.partition(":")[0] + ":" for name in NAMED)):
        nearest = difflib.get_close_matches(source, NAMED, n=1, cutoff=0)[0]
        raise InputError(f"{source}: no such named data. Did you mean {nearest}?")
    return None


def title(source: str) -> str:
    return NAMED[source].title if source in NAMED else source


def url_name(url: str) -> str:
    return "url-" + digest(url)


def file_name(url: str) -> str:
    name = Path(unquote(urlsplit(url).path)).name
    if name in ("", ".."):
        raise InputError(f"{url}: the URL must end in a file's name")
    return name


def plain_size_mb(source: str) -> float:
    """Of named data, a URL or one file."""
    if made_file(source):
        return NAMED[source].size_mb if source in NAMED else UNKNOWN_SIZE_MB
    ratio = COMPRESSION_RATIO if source.endswith((".gz", ".bz2", ".xz")) else 1
    return ratio * Path(source).stat().st_size / 1e6


def stamp(files: Iterable[Path]) -> str:
    """Changes when any of the files does, also for an older copy, which Snakemake would miss."""
    states = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return digest(repr(states))


def source_files(made: Iterable[StrPath]) -> list[Path]:
    """The files that some `made_file`s stand for, each once: a receipt names those it is for."""
    files: list[Path] = []
    for file in map(Path, made):
        files += map(Path, read_json(file)["files"]) if file.name.endswith(RECEIPT) else [file]
    return list({file.resolve(): file for file in files}.values())


def single_file(inputs: Sequence[StrPath]) -> Path:
    """The file of a word list or an archive, which may be behind a receipt."""
    if len(inputs) > 1:
        raise InputError(f"{Path(inputs[0]).parent}: a word list must be one file, not several")
    return source_files(inputs)[0]


def place_of(name: str, url: str, downloads: StrPath) -> Path:
    """The file or folder that holds a download. Each of the user's URLs has a folder to itself."""
    if name == url_name(url):
        return Path(downloads, name, file_name(url))
    return Path(downloads, {"wordnet": WORDNET_PAIRS, "medline": name}.get(name) or file_name(url))


@cache  # Snakemake asks again after it has deleted the receipt
def changes_by_hand(place: Path, receipt: StrPath) -> str:
    """A stamp that changes when the user changes a download's files, but not when a job does."""
    last = read_json(receipt) if Path(receipt).exists() else {}
    now = _stamp_of_place(place)
    return last["placed"] if last.get("stamp") == now else digest(now + last.get("stamp", ""))


def _stamp_of_place(place: Path) -> str:
    return stamp(file for file in [place, *sorted(place.glob("*"))] if file.is_file())


def fetch_source(
    name: str, url: str, place: Path, receipt: StrPath, placed: str, **medline: int
) -> None:
    """Fill the `place`, and write its receipt. `placed` is what `changes_by_hand` said before."""
    from hubless.datasets.archives import extract
    from hubless.datasets.download import download
    from hubless.datasets.medline import download_medline
    from hubless.datasets.wikipedia import download_wikipedia

    if name == "wikipedia":
        files = download_wikipedia(url, place)
    elif name == "medline":
        files = download_medline(url, place, **medline)
    elif name == "wordnet" and not place.exists():
        files = [extract(download(url, place.with_name(file_name(url))), place)]
    else:
        files = [download(url, place)]
    now = _stamp_of_place(place)
    write_json(receipt, {"files": [*map(str, files)], "stamp": now, "placed": placed})


def named_in(settings: Mapping[str, Any]) -> set[str]:
    """Every text under the config's corpora and branches, and so every source."""
    blocks = [*settings["corpora"].values(), settings["lexicon"] or {}, settings["synonyms"] or {}]
    values = [value for block in blocks for value in block.values()]
    items = [item for value in values if isinstance(value, list) for item in value]
    return {text for text in values + items if isinstance(text, str)}


def download_urls(settings: Mapping[str, Any]) -> dict[str, str]:
    """The URL behind each receipt that the config may need."""
    datasets = ("kyoto", "wordnet", "wikipedia", "medline")
    own = {url_name(url): url for url in named_in(settings) if is_url(url) and file_name(url)}
    return own | {name: settings["datasets"][f"{name}_url"] for name in datasets}
