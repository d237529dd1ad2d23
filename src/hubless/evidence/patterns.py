"""What the text says of two terms by the few words between them: "A (B)", "A or B", "A and B"."""

from enum import IntEnum
from itertools import pairwise

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.evidence import Evidence, Features
from hubless.evidence.pairs import Pairs
from hubless.languages import language_for
from hubless.languages.tokens import NOUNS, Pos
from hubless.ranking.sets import best_overlaps
from hubless.terms.catalogue import Catalogue
from hubless.terms.spans import positions_in
from hubless.vectors.svd import unit_sparse_rows

PROPOSED = 4
LONGEST_GAP = 5  # tokens
SENTENCES_PER_BLOCK = 500_000
SENTENCES_KEPT = 100  # of each term: enough to see which terms keep company

# The kinds of `Language.cues`. Of the cues between two terms, the highest names their link.
Cue = IntEnum("Cue", "filler joined either glossed renamed")
LINKS = [*Cue][1:]


class Patterns(Evidence):
    """A gloss marks a synonym. Opposites and sisters are joined, and share sentences."""

    def __init__(self, store: TokenStore, terms: Catalogue) -> None:
        self.links = count_links(store, terms.occurrences)
        self.counts = terms.counts.clip(1)
        self.sentences = _first_sentences(store, terms.occurrences)
        hints = self.links["renamed"] + self.links["glossed"] + self.links["either"] / 2
        self.proposed = best_overlaps(hints, sparse.eye_array(len(terms)), PROPOSED)
        self.glosses = self.links["glossed"].sum(axis=1).clip(1)

    def propose(self, queries: np.ndarray) -> np.ndarray:
        return self.proposed[queries]

    def features(self, queries: np.ndarray, candidates: np.ndarray) -> Features:
        pairs = Pairs(queries, candidates)
        links = {name: pairs.entries(own) for name, own in self.links.items()}
        return {
            **{name: np.log1p(counts) for name, counts in links.items()},
            "glossed, share": np.sqrt(links["glossed"] / pairs.least(self.counts)),
            "glossed, by nothing else": links["glossed"] / pairs.most(self.glosses),
            "same sentences": np.sqrt(pairs.cosines(self.sentences)),
        }

    def reasons(self, features: Features) -> Features:
        return {
            "one stands in brackets after the other": features["glossed"] > 0,
            "one is given as a name of the other": features["renamed"] > 0,
            "written as A or B": features["either"] > 0,
        }


def count_links(store: TokenStore, occurrences: sparse.csr_array) -> dict[str, sparse.csr_array]:
    """For each kind of link, how often it stands between two terms, in either order."""
    reader, shape = _LinkReader(store), (occurrences.shape[0],) * 2
    links = {link: sparse.csr_array(shape, dtype=np.float32) for link in LINKS}
    for start, end in pairwise([*store.sentences[:-1:SENTENCES_PER_BLOCK], len(store.tokens)]):
        firsts, seconds, kinds = reader.read(store.tokens[start:end], occurrences[:, start:end])
        for link in LINKS:
            own = (kinds == link) & (firsts != seconds)
            ones = np.ones(own.sum(), np.float32)
            links[link] += sparse.csr_array((ones, (firsts[own], seconds[own])), shape=shape)
    return {link.name: one_way + one_way.T for link, one_way in links.items()}


class _LinkReader:
    def __init__(self, store: TokenStore) -> None:
        cues = {kind: words.split() for kind, words in language_for(store.language).cues.items()}
        self.surfaces = np.array(store.folded_surfaces, object)
        cue_of = {word: cue for cue in Cue for word in cues[cue.name]}
        self.cue = np.array([cue_of.get(surface, 0) for surface in self.surfaces], np.uint8)
        self.joins = store.is_any([*NOUNS, Pos.PREFIX, Pos.NUMBER]) & (self.cue == 0)
        self.quote, self.closing = (np.isin(self.surfaces, cues[k]) for k in ("quote", "closing"))
        self.naming = cues["naming"]

    def read(self, tokens: np.ndarray, occurrences: sparse.csr_array) -> np.ndarray:
        """Both terms and the kind of each link in some whole sentences."""
        rows, starts, ends = self._whole_terms(tokens, occurrences.tocoo())
        longest_first = np.lexsort((-ends, starts))
        distinct_starts, firsts = np.unique(starts[longest_first], return_index=True)
        left, kinds, found = np.arange(len(rows)), np.zeros(len(rows), np.uint8), []
        for gap in range(1, LONGEST_GAP + 1):
            step = self.cue[tokens[ends[left] + gap - 1]]
            left, kinds = left[step > 0], np.maximum(kinds, step)[step > 0]
            places = positions_in(distinct_starts, ends[left] + gap)
            right = longest_first[firsts[places[places >= 0]]]
            confirmed = self._confirm(tokens, kinds[places >= 0], ends[right])
            found.append(np.stack([rows[left[places >= 0]], rows[right], confirmed]))
        return np.hstack(found)

    def _whole_terms(self, tokens: np.ndarray, occurrences: sparse.coo_array) -> np.ndarray:
        """The row, start and end of each occurrence that touches a cue and is in no compound."""
        ends = occurrences.col + 1
        starts = ends - occurrences.data
        sides = tokens[[starts - 1, ends]]
        kept = self.cue[sides].any(axis=0) & ~self.joins[sides].any(axis=0)
        return np.stack([occurrences.row, starts, ends])[:, kept]

    def _confirm(self, tokens: np.ndarray, kinds: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The kinds in the light of what follows: a gloss must close, and "Bとも" gives a name."""
        ends = ends + self.quote[tokens[ends]]
        unclosed = (kinds == Cue.glossed) & ~self.closing[tokens[ends]]
        one, two = self.surfaces[tokens[ends]], self.surfaces[tokens.take(ends + 1, mode="clip")]
        renamed = np.isin(one, self.naming) | np.isin(one + two, self.naming)
        return np.where(renamed, Cue.renamed, np.where(unclosed, 0, kinds))


def _first_sentences(store: TokenStore, occurrences: sparse.csr_array) -> sparse.csr_array:
    """Unit rows of terms by sentences."""
    rows = np.split(occurrences.indices, occurrences.indptr[1:-1])
    lasts = [row[:SENTENCES_KEPT] for row in rows]
    sentences = store.sentences.searchsorted(np.concatenate(lasts), "right").astype(np.int32)
    indptr = np.cumsum([0, *map(len, lasts)], dtype=np.int32)
    counts = sparse.csr_array((np.ones(len(sentences), np.float32), sentences, indptr))
    counts.sum_duplicates()
    return unit_sparse_rows(counts)
