"""Refuse a corpus that is empty, or plainly not in its stated language."""

import re
from collections.abc import Mapping

import numpy as np

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.formats.tables import StrPath

WORDS_TO_JUDGE = 200
# Any running text has these: a pattern for the words, their name, and the least share of words.
SIGNS_OF_LANGUAGE = {
    "ja": (re.compile(r"[ぁ-ヺ]"), "hold kana", 0.05),
    "en": (re.compile(r"(?i)^(the|of|and|to|is|with|for)$"), "are the, of, and or the like", 0.02),
}


def check_corpus(folder: StrPath, name: str, skipped: Mapping[str, int]) -> None:
    store = TokenStore(folder)
    words = store.counts[[s.isalpha() or any(map(str.isalpha, s)) for s in store.surfaces]].sum()
    if not words:
        reasons = ", ".join(f"{reason}: {count}" for reason, count in skipped.items())
        raise InputError(
            f"The corpus {name} is empty{f' (skipped {reasons})' if reasons else ''}. "
            f"Check `paths` and `format` under corpora.{name}."
        )
    # Token lists are often filtered, and are taken as they are.
    if store.verbatim or store.language not in SIGNS_OF_LANGUAGE or words < WORDS_TO_JUDGE:
        return
    pattern, description, least = SIGNS_OF_LANGUAGE[store.language]
    share = store.counts[np.fromiter(map(pattern.search, store.surfaces), bool)].sum() / words
    if share < least:
        raise InputError(
            f"The corpus {name} is not in its language, {store.language}: {share:.1%} of its words "
            f"{description}. Check `language`, `paths` and `encoding` under corpora.{name}."
        )
