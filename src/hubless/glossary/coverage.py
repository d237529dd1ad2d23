"""Which dictionary entries the corpora can use, and why not the others."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.formats.tables import StrPath, write_table
from hubless.formats.wordlists import read_pairs
from hubless.terms.mining import find_terms
from hubless.terms.spans import Spans

FEWEST_PAIRS = 50

logger = logging.getLogger(__name__)


class Entry(NamedTuple):
    source: str  # as typed
    target: str
    status: str
    source_key: str
    target_key: str
    source_count: int
    target_count: int


def noun_counts(store: TokenStore, words: Iterable[str]) -> dict[str, tuple[str, int]]:
    """Each typed word's key, and how often that occurs as a noun or a phrase."""
    keys = {word: store.key(word) if word else "" for word in words}
    terms = find_terms(Spans(store), filter(None, keys.values()))
    counts = dict(zip(terms.keys, terms.noun_counts.tolist(), strict=True))
    return {word: (key, counts.get(key, 0)) for word, key in keys.items()}


def cover(
    pairs: Sequence[tuple[str, str]], source: TokenStore, target: TokenStore, min_count: int
) -> list[Entry]:
    """The entries in an order that does not depend on the dictionary's."""
    sources = noun_counts(source, {s for s, _ in pairs})
    targets = noun_counts(target, {t for _, t in pairs})
    translated = {targets[t][0] for s, t in pairs if sources[s][1] >= min_count}
    entries: list[Entry] = []
    for s, t in sorted(pairs, key=lambda pair: (sources[pair[0]], targets[pair[1]], pair)):
        (source_key, source_count), (target_key, target_count) = sources[s], targets[t]
        if not (source_key and target_key):
            status = "one side empty"
        elif entries and (source_key, target_key) == (entries[-1][3], entries[-1][4]):
            status = "another spelling of an entry"
        elif target_count < min_count:
            status = _shortage("both" if source_count < min_count else "target", target_count)
        elif source_count >= min_count:
            status = "pair"
        elif target_key in translated:
            status = _shortage("source", source_count)
        else:
            status = "distractor"
        entries.append(Entry(s, t, status, source_key, target_key, source_count, target_count))
    return entries


def _shortage(side: str, count: int) -> str:
    return "both rare or absent" if side == "both" else f"{side} {'rare' if count else 'absent'}"


def write_coverage(
    dictionary: StrPath, stores: Sequence[StrPath], output: StrPath, *, min_count: int
) -> None:
    source, target = map(TokenStore, stores)
    pairs = read_pairs(dictionary, (source.language, target.language))
    entries = cover(pairs, source, target, min_count)
    # Scripts cannot tell the columns of, say, English and French apart; the corpora can.
    if _usable(entries) < max(FEWEST_PAIRS, len(entries) // 2):
        swapped = cover([(t, s) for s, t in pairs], source, target, min_count)
        if _usable(swapped) > _usable(entries):
            logger.info("The dictionary lists targets first: its columns were swapped.")
            entries = swapped
    if _usable(entries) < FEWEST_PAIRS:
        lost = Counter(e.status for e in entries if e.status != "pair").most_common()
        reasons = ", ".join(
            f"{n} {why.replace('distractor', 'with only the target')}" for why, n in lost
        )
        raise InputError(
            f"{dictionary}: too few usable pairs, {_usable(entries)} of {len(entries)} entries"
            f"{f' ({reasons})' if reasons else ''}. At least {FEWEST_PAIRS} are needed whose sides "
            f"both occur {min_count} times as nouns: add entries or text, or lower "
            "lexicon.min_count."
        )
    write_table(output, Entry._fields, entries)


def _usable(entries: Sequence[Entry]) -> int:
    return sum(entry.status == "pair" for entry in entries)
