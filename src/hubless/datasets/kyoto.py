"""NICT's bilingual corpus of Wikipedia's Kyoto articles, as two comparable halves."""

import hashlib
import re
import tarfile
import zlib
from collections.abc import Iterable
from gzip import BadGzipFile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lxml import etree

from hubless.errors import InputError
from hubless.formats.tables import StrPath

DICTIONARY = Path(__file__).with_name("kyoto-dictionary.tsv")
# SHA-256 of the four outputs of edition 2.01, one after the other.
TEXT_DIGEST = "2274629d2c47c1f26afa08f1bdce939905e03704263ed90e00ea9c88c602b430"
ARTICLE_NAME = re.compile(r"[A-Z]{3}\d{5}\.xml")
AUTHORS = re.compile(rb"<copyright>[^<]*(</copyright>)?")
LEXICON_NAME = "kyoto_lexicon.csv"


class Article(NamedTuple):
    """UTF-8 text, a sentence a line."""

    english: bytes
    japanese: bytes


def extract_kyoto(
    archive: StrPath,
    english: StrPath,
    japanese: StrPath,
    all_japanese: StrPath,
    lexicon: StrPath,
    digest: str = TEXT_DIGEST,
) -> None:
    """Write three `text` corpora and the archive's own term list; an empty `digest` checks nothing.

    In order of file name the articles go to the English and the Japanese half in turn, so that no
    sentence meets its translation.
    """
    by_name, terms = _read_archive(archive)
    articles = [by_name[name] for name in sorted(by_name)]
    outputs = [
        (english, _join(article.english for article in articles[0::2])),
        (japanese, _join(article.japanese for article in articles[1::2])),
        (all_japanese, _join(article.japanese for article in articles)),
        (lexicon, terms),
    ]
    found = hashlib.sha256()
    for _, content in outputs:
        found.update(content)
    if digest and found.hexdigest() != digest.lower():
        raise InputError(
            f"{archive}: its text has the digest {found.hexdigest()}, not {digest}; "
            "delete it to download it again, or set datasets.kyoto_checked to false to use it"
        )
    for path, content in outputs:
        Path(path).write_bytes(content)


def _read_archive(archive: StrPath) -> tuple[dict[str, Article], bytes]:
    articles, terms = {}, b""
    try:
        with tarfile.open(archive) as members:
            for member in members:
                name = PurePosixPath(member.name).name
                file = members.extractfile(member) if member.isfile() else None
                if file and name == LEXICON_NAME:
                    terms = file.read()
                elif file and ARTICLE_NAME.fullmatch(name):
                    articles[name] = _parse_article(file.read())
    except (tarfile.TarError, EOFError, zlib.error, BadGzipFile, etree.XMLSyntaxError) as error:
        raise InputError(
            f"{archive}: not a whole, sound tar archive; delete it to download it again"
        ) from error
    if not articles or not terms:
        raise InputError(f"{archive}: no articles or no {LEXICON_NAME}; is it the Kyoto corpus?")
    return articles, terms


def _parse_article(xml: bytes) -> Article:
    # One article has a bare & in its list of authors, which is not needed.
    root = etree.fromstring(AUTHORS.sub(b"", xml))
    english, japanese = [], []
    for sentence in root.iter("sen"):
        japanese.append(_line(sentence.findtext("j")))
        drafts = (_line(draft.text) for draft in sentence.iterchildren("e", reversed=True))
        english.append(next(filter(None, drafts), ""))
    return Article("".join(english).encode(), "".join(japanese).encode())


def _line(text: str | None) -> str:
    text = (text or "").replace("\n", " ").strip()
    return text and text + "\n"


def _join(documents: Iterable[bytes]) -> bytes:
    return b"\n".join(filter(None, documents))
