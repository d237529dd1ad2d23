"""Which terms the lists are drawn from: the frequent ones, their rare variants and the queries."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from itertools import takewhile
from typing import Any

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.errors import InputError
from hubless.evidence.variants import ACRONYM, clues
from hubless.languages import language_for
from hubless.languages.language import KANJI
from hubless.languages.tokens import CONTENT, NOUNS, Pos
from hubless.terms.catalogue import Catalogue, build_catalogue
from hubless.terms.spans import SpanNumbers, Spans, tally
from hubless.terms.units import content_units
from hubless.vectors.words import default_min_count

MOST_VARIED = 20_000  # terms whose rare variants are looked for
LONGEST_GLOSS = 5  # tokens


def catalogue_words(
    store: TokenStore, queries: Sequence[str], *, compounds: str, min_count: int | None
) -> Catalogue:
    """Only the frequent terms count as `mined`. Known pairs have no say in it."""
    least, spans = min_count or default_min_count(store), Spans(store)
    _, words, uses = store.words(store.is_any(CONTENT))
    if (frequent_words := int((uses >= least).sum())) < 2:
        raise InputError(
            f"Synonyms need two content words that occur {least:,} times or more, and "
            f"synonyms.corpus has {frequent_words}. Add text, or lower synonyms.min_count."
        )
    counts = _count_compounds(spans, compounds) | dict(zip(words, uses.tolist(), strict=True))
    frequent = {key for key, count in Counter(counts).most_common(MOST_VARIED) if count >= least}
    asked = {store.key(query): query for query in queries if store.key(query)}
    rare = {*_variants(store, counts.keys() - frequent, frequent), *_glosses(spans, frequent)}
    listed = rare.union(asked)
    terms = build_catalogue(
        store, listed, compounds=compounds, min_count=least, nouns_only=False, listed_min_count=1
    )
    return _with_absent(terms, {key: asked[key] for key in asked if key not in terms.row})


def _count_compounds(spans: Spans, compounds: str) -> dict[str, int]:
    """Those of two tokens, not all kanji: an analyser cuts a new spelling, as in ミドル|ウエア."""
    varies = np.array([not KANJI.fullmatch(surface[-1:]) for surface in spans.store.surfaces])
    number, counts = SpanNumbers(spans), np.empty(0, np.int64)
    for starts, ends, _ in content_units(spans.store, compounds):
        wanted = (ends - starts == 2) & varies[spans.store.tokens[[starts, ends - 1]]].any(axis=0)
        counts = tally(counts, number(starts[wanted], ends[wanted]))
    return dict(zip(number.keys(np.arange(len(counts))), counts.tolist(), strict=True))


def _variants(store: TokenStore, rare: set[str], frequent: set[str]) -> Iterator[str]:
    """The acronyms, and what may be another form of a frequent term."""
    types = list(zip(store.keys, store.surfaces, store.bases, store.readings, strict=True))
    yield from rare.intersection(key for key, surface, _, _ in types if ACRONYM.fullmatch(surface))
    readings = {key: reading for key, surface, base, reading in types if surface == base}
    offered = {clue for key in frequent for clue in clues(key, readings.get(key, ""), sought=False)}
    for key in rare:
        if not offered.isdisjoint(clues(key, readings.get(key, ""), sought=True)):
            yield key
    if gap := language_for(store.language).separator:  # menubar, menu bar
        for key in rare | frequent:
            for parts in ((key[:cut], key[cut:]) for cut in range(2, len(key) - 1)):
                if frequent.issuperset(parts):
                    yield from (key, gap.join(parts))


def _glosses(spans: Spans, frequent: set[str]) -> Iterator[str]:
    """Both terms of "A (B)", where one is frequent, and B abbreviates A or is in another script."""
    tokens, surfaces = spans.store.tokens, np.array(spans.store.surfaces, object)
    opens, closes = surfaces == "(", surfaces == ")"
    in_term = spans.store.is_any([*NOUNS, Pos.PREFIX, Pos.ADJECTIVE]).tolist()

    def run_from(start: int, step: int) -> list[int]:
        types = tokens[start::step][:LONGEST_GLOSS].tolist()
        return [*takewhile(in_term.__getitem__, types)][::step]

    for bracket in np.flatnonzero(opens[tokens]).tolist():
        before, inside = run_from(bracket - 1, -1), run_from(bracket + 1, 1)
        if before and inside and closes[tokens[bracket + len(inside) + 1]]:
            pair = term, gloss = spans.key(before), spans.key(inside)
            fits = term.isascii() != gloss.isascii() or set(gloss) <= set(term)
            if fits and not frequent.isdisjoint(pair):
                yield from pair


def _with_absent(terms: Catalogue, typed: Mapping[str, str]) -> Catalogue:
    """With a row of zeros for each of these keys, so that its sound and spelling can be matched."""
    language, added = language_for(terms.language), len(typed)
    tokens = [language.tokens(text) if language.reads_prose else [] for text in typed.values()]
    no_occurrences = sparse.csr_array((added, terms.occurrences.shape[1]), dtype=np.uint8)
    padded: dict[str, Any] = {
        name: np.concatenate([values, np.zeros((added, *values.shape[1:]), values.dtype)])
        for name in (field.name for field in fields(terms))
        if isinstance(values := getattr(terms, name), np.ndarray)
    }
    return replace(
        terms,
        keys=[*terms.keys, *typed],
        names=[*terms.names, *typed.values()],
        words=terms.words + [language.words(text) or [key] for key, text in typed.items()],
        readings=terms.readings + [[t.reading or t.surface for t in own] for own in tokens],
        occurrences=sparse.vstack([terms.occurrences, no_occurrences], format="csr"),
        **padded,
    )
