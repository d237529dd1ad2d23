"""How a term is spelt: as the running text spells it, and once for all ways to space it."""

from collections.abc import Collection, Mapping

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import END
from hubless.terms.spans import BASE, hash_keys, span_places, span_types

SPELLINGS_SAMPLED = 60
# What an occurrence's vote for its spelling is multiplied by. Capitals say little at the start of a
# sentence or heading, or beside other capitals, as in a name.
CAPITALS_EXPLAINED, LOWER_CASE, UNINFLECTED = 0.01, 3, 10


def spacing_variants(whole: Mapping[str, int], listed: Collection[str]) -> dict[str, str]:
    """For keys that differ only in their spaces, the one that most often stands whole."""
    usual: dict[str, str] = {}
    keys = [*sorted(whole, key=whole.__getitem__, reverse=True), *sorted(listed)]
    pairs = ((key, usual.setdefault(key.replace(" ", ""), key)) for key in keys)
    return {key: first for key, first in pairs if key != first}


def usual_spellings(
    store: TokenStore, occurrences: sparse.csr_array
) -> tuple[list[str], list[list[int]]]:
    """Each term's name, and the types of an occurrence that is spelt so."""
    starts, ends, explained = _vote(store, occurrences)
    forms = [*span_types(store, starts, ends)]
    written = [
        " " * gap + word for gap, word in zip(store.spaced.tolist(), store.surfaces, strict=True)
    ]
    known = {*store.surfaces, *store.bases}
    # For each type, whether it has a capital that no heading would give to a common word.
    proper = [
        w != w.lower() and not (w[1:].islower() and w.lower() in known) for w in store.surfaces
    ]

    def name(form: list[int], capitals_explained: bool) -> str:
        text = "".join([written[t] for t in form]).lstrip(" ")
        # A name keeps its plural, and so does a phrase that has no singular: marching ants.
        if len(form) == 1 and (capitals_explained or not text.istitle()):
            text = store.bases[form[0]]
        common = capitals_explained and not store.verbatim and not any(proper[t] for t in form)
        return text.lower() if common else text

    return [*map(name, forms, explained.tolist())], forms


def _vote(store: TokenStore, occurrences: sparse.csr_array) -> tuple[np.ndarray, ...]:
    """The start and end of each term's best spelling, and whether its place explains capitals."""
    sizes = np.diff(occurrences.indptr)
    taken = sizes.clip(max=SPELLINGS_SAMPLED)
    rows = np.arange(len(sizes)).repeat(taken)
    turns = span_places(np.zeros_like(taken), taken)[0]
    sample = occurrences.indptr[rows] + turns * sizes[rows] // taken[rows]
    ends = occurrences.indices[sample].astype(np.int64) + 1
    starts = ends - occurrences.data[sample]

    capital = np.array([surface[:1].isupper() for surface in store.surfaces])
    uninflected = np.array(
        [a.lower() == b.lower() for a, b in zip(store.surfaces, store.bases, strict=True)]
    )
    before, first, last, after = store.tokens[[starts - 1, starts, ends - 1, ends]]
    explained = capital[first] & ((before == END) | capital[before] | capital[after])
    votes = np.where(explained, CAPITALS_EXPLAINED, 1) * np.where(uninflected[last], UNINFLECTED, 1)
    votes[~(capital[first] | capital[last])] *= LOWER_CASE

    places, offsets = span_places(starts, ends)
    letters = np.add.reduceat(hash_keys(store.surfaces)[store.tokens[places]], offsets[:-1])
    spelling = np.unique(letters + BASE * rows.astype(np.uint64), return_inverse=True)[1]
    best_last = np.lexsort((votes, np.bincount(spelling, votes)[spelling], rows))
    best = best_last[taken.cumsum() - 1]
    return starts[best], ends[best], explained[best]
