"""Which dictionary entries the corpora can use, and why not the others."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hubless.corpus.store import TokenStore
from hubless.formats.tables import StrPath, read_table, write_table
from hubless.formats.wordlists import Listed, read_dictionary
from hubless.formats.wordlists.alternatives import readings, single_pairs
from hubless.languages import language_for
from hubless.languages.tokens import NOUNS
from hubless.terms.mining import find_terms
from hubless.terms.spans import Spans

PAPER_MIN_COUNT = 10
FEW_ENTRIES, SMALL_SHARE = 50, 0.2  # with no more usable, the list may have been misread
ENTRIES_SHOWN = 3

logger = logging.getLogger(__name__)


class Coverage(NamedTuple):
    source: str  # as typed
    target: str
    status: str
    source_key: str
    target_key: str
    source_count: int
    target_count: int
    paper: str  # pair, distractor or "", by the paper's rule
    row: int  # the order in the user's file


def look_up(store: TokenStore, cells: Iterable[str]) -> tuple[dict[str, str], dict[str, int]]:
    """The key of each reading of the cells, and how often that occurs as a noun or a phrase."""
    words = {word for cell in cells for word in (cell, *readings(cell))}
    keys = {word: word and store.key(word) for word in words}
    terms = find_terms(Spans(store), filter(None, keys.values()))
    counts = dict(zip(terms.keys, terms.noun_counts.tolist(), strict=True))
    return keys, {word: counts.get(key, 0) for word, key in keys.items()}


def cover(
    listed: Sequence[Listed], source: TokenStore, target: TokenStore, min_count: int | None
) -> list[Coverage]:
    """The entries in an order that does not depend on the dictionary's."""
    source_keys, source_counts = look_up(source, (entry.source for entry in listed))
    target_keys, target_counts = look_up(target, (entry.target for entry in listed))
    pairs = list(single_pairs(listed, (source_counts, target_counts)))
    # By text, not by key: サーバ may be forbidden, and サーバー not.
    forbidden = {pair[:2] for pair in pairs if pair.forbidden}
    entries = []
    for row, (s, t) in enumerate(dict.fromkeys(pair[:2] for pair in pairs), 1):
        status = "forbidden" if (s, t) in forbidden or ("", t) in forbidden else ""
        found = source_keys[s], target_keys[t], source_counts[s], target_counts[t]
        entries.append(Coverage(s, t, status, *found, "", row))
    entries.sort(key=lambda e: (e.source_key, e.target_key, e.source, e.target))
    statuses = _statuses(entries, min_count or 1)
    papers = _statuses(_as_tagged(entries, source, target), min_count or PAPER_MIN_COUNT)
    return [
        entry._replace(status=status, paper=paper if paper in ("pair", "distractor") else "")
        for entry, status, paper in zip(entries, statuses, papers, strict=True)
    ]


def _as_tagged(
    entries: Sequence[Coverage], source: TokenStore, target: TokenStore
) -> list[Coverage]:
    """The entries with the paper's counts, which leave out what only the products fold in."""
    sources, targets = (
        store.key_counts(NOUNS) - store.as_tagged().key_counts(NOUNS) for store in (source, target)
    )
    return [
        entry._replace(
            source_count=entry.source_count - sources[entry.source_key],
            target_count=entry.target_count - targets[entry.target_key],
        )
        for entry in entries
    ]


def _statuses(entries: Sequence[Coverage], min_count: int) -> Iterator[str]:
    translated = {e.target_key for e in entries if e.source_count >= min_count and not e.status}
    seen = set()
    for entry in entries:
        keys = entry.source_key, entry.target_key
        has_source = entry.source_count >= min_count
        if entry.status:
            yield entry.status
            continue
        if not all(keys):
            yield "one side empty"
        elif keys in seen:
            yield "another spelling of an entry"
        elif entry.target_count < min_count:
            lack = "target rare" if entry.target_count else "target absent"
            yield lack if has_source else "both rare or absent"
        elif has_source:
            yield "pair"
        elif entry.target_key in translated:
            yield "source rare" if entry.source_count else "source absent"
        else:
            yield "distractor"
        seen.add(keys)


def write_coverage(
    dictionary: StrPath | None,
    stores: Sequence[StrPath],
    output: StrPath,
    *,
    min_count: int | None,
    columns: Sequence[str | int] = (),
) -> None:
    source, target = map(TokenStore, stores)
    entries = []
    if dictionary:
        languages = [language_for(store.language) for store in (source, target)]
        listed = read_dictionary(dictionary, languages, columns)
        entries = cover(listed, source, target, min_count)
        # Scripts cannot tell the columns of, say, English and French apart; the corpora can.
        alike = languages[0].script == languages[1].script
        if alike and not columns and 2 * _usable(entries) < len(entries):
            turned = [Listed(e.target, e.source, e.forbidden) if e.source else e for e in listed]
            entries = max(entries, cover(turned, source, target, min_count), key=_usable)
    write_table(output, Coverage._fields, entries)
    if dictionary and _usable(entries) <= min(FEW_ENTRIES, SMALL_SHARE * len(entries)):
        logger.warning("%s: %s", dictionary, describe_shortage(output))


def _usable(entries: Sequence[Coverage]) -> int:
    return sum(entry.status == "pair" for entry in entries)


def describe_shortage(coverage: StrPath) -> str:
    """One line: how many entries are usable, why the others are not, and how some were read."""
    rows = sorted(read_table(coverage), key=lambda row: int(row["row"]))
    if not rows:
        return "0 usable entries, as there is no dictionary or it is empty."
    unused = [row for row in rows if row["status"] != "pair"]
    counts = Counter(row["status"].replace("distractor", "source absent or rare") for row in unused)
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in counts.most_common())
    shown = ", ".join(f"{row['source']!r} → {row['target']!r}" for row in unused[:ENTRIES_SHOWN])
    usable = f"{len(rows) - len(unused):,} usable entries of {len(rows):,}"
    return f"{usable} ({reasons}). Some were read as {shown}." if unused else f"{usable}."
