"""Refuse a corpus that is empty, or plainly not in its stated language."""

from collections.abc import Mapping

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.formats.tables import StrPath
from hubless.languages import language_for

WORDS_TO_JUDGE = 200
SENTENCE_TOKENS = 7  # titles and interface strings are shorter, or lack the full stop
FULL_STOPS = (".", "。")
LEAST_SIGNS = 0.02  # share of the words of sentences, such as kana, or `the` and `of`


def not_in_its_language(name: str, language: str, finding: str) -> InputError:
    return InputError(
        f"The corpus {name} is not in its language, {language}: {finding}. "
        f"Check `language`, `paths` and `encoding` under corpora.{name}."
    )


def check_corpus(folder: StrPath, name: str, skipped: Mapping[str, int]) -> None:
    store = TokenStore(folder)
    is_word = np.array([s.isalpha() or any(map(str.isalpha, s)) for s in store.surfaces])
    if not is_word.any():
        reasons = ", ".join(f"{reason}: {count}" for reason, count in skipped.items())
        raise InputError(
            f"The corpus {name} is empty{f' (skipped {reasons})' if reasons else ''}. "
            f"Check `paths`, `language` and `format` under corpora.{name}."
        )
    signs = language_for(store.language).signs
    if store.verbatim or not signs:  # token lists are often filtered, and are taken as they are
        return
    _, tokens = next(store.chunks())
    ends = store.sentences[1 : store.sentences.searchsorted(len(tokens), "right")]
    sizes = np.diff(ends, prepend=0)
    is_stop = np.array([surface in FULL_STOPS for surface in store.surfaces])
    running = tokens[np.repeat(is_stop[tokens[ends - 2]] & (sizes > SENTENCE_TOKENS), sizes)]
    words = running[is_word[running]]
    if len(words) >= WORDS_TO_JUDGE:
        share = np.fromiter(map(signs.search, store.surfaces), bool)[words].mean()
        if share < LEAST_SIGNS:
            finding = f"{share:.1%} of the words in its sentences are typical of it"
            raise not_in_its_language(name, store.language, finding)
