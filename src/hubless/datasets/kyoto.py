"""NICT's bilingual corpus of Wikipedia's Kyoto articles, as two comparable halves."""

import hashlib
import html
import re
from collections.abc import Iterable
from pathlib import Path

from hubless.datasets.archives import unpack
from hubless.errors import InputError
from hubless.formats.tables import StrPath

DICTIONARY = Path(__file__).with_name("kyoto-dictionary.tsv")
# SHA-256 of the four outputs of edition 2.01, one after the other.
TEXT_DIGEST = "2274629d2c47c1f26afa08f1bdce939905e03704263ed90e00ea9c88c602b430"
ARTICLE_NAME = re.compile(r"[A-Z]{3}\d{5}\.xml")
LEXICON_NAME = "kyoto_lexicon.csv"
# An XML parser takes five times as long, mostly over early drafts and comments.
JAPANESE = re.compile(rb"<sen\b[^>]*>\s*<j>([^<]*)")
ENGLISH = re.compile(
    rb"""<sen\b (?: [^<]*< (?:    # go from tag to tag in a sentence,
        e\b[^>]*>\s*([^<\s][^<]*)  # keeping the last draft that has text,
        | (?!/sen>)                # until the sentence ends
    ))*""",
    re.VERBOSE,
)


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
    files = dict(unpack(archive))
    articles = [files[name] for name in sorted(files) if ARTICLE_NAME.fullmatch(name)]
    if not articles or LEXICON_NAME not in files:
        raise InputError(f"{archive}: no articles or no {LEXICON_NAME}; is it the Kyoto corpus?")
    in_japanese = [_sentences(article, JAPANESE) for article in articles]
    contents = [
        _join(_sentences(article, ENGLISH) for article in articles[0::2]),
        _join(in_japanese[1::2]),
        _join(in_japanese),
        files[LEXICON_NAME],
    ]
    found = hashlib.sha256(b"".join(contents)).hexdigest()
    if digest and found != digest:
        raise InputError(
            f"{archive}: its text has the digest {found}, not {digest}; "
            "delete it to download it again, or set datasets.kyoto_checked to false to use it"
        )
    for path, content in zip([english, japanese, all_japanese, lexicon], contents, strict=True):
        Path(path).write_bytes(content)


def _sentences(article: bytes, language: re.Pattern[bytes]) -> bytes:
    """An article's text in one language, a sentence a line."""
    texts = (html.unescape(found.decode()).strip() for found in language.findall(article))
    return "".join(" ".join(text.splitlines()) + "\n" for text in texts if text).encode()


def _join(documents: Iterable[bytes]) -> bytes:
    return b"\n".join(filter(None, documents))
