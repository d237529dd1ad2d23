"""What the text says of two terms by the few words between them: "A (B)", "A or B", "A and B"."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import NOUNS, Pos
from hubless.progress import Progress
from hubless.terms.spans import positions_in
from hubless.vectors.svd import unit_sparse_rows

LONGEST_GAP = 5  # tokens
SENTENCES_PER_BLOCK = 500_000
SENTENCES_KEPT = 200
# Of the cues between two terms, the one that is last here names their link.
CUES = {
    "filler": "「 」 『 』 \" “ ” ' : the a an also as is was は を",
    "joined": "、 , ・ / と や および 及び ならびに 並びに から 対 and nor but to versus vs",
    "either": "または 又は あるいは 或いは もしくは 若しくは ないし or",
    "glossed": "(",
    "renamed": "別名 別称 通称 略称 俗称 愛称 旧称 すなわち つまり いわゆる "
    "called known alias aka namely i.e. abbreviated",
}
KIND = {name: number for number, name in enumerate(CUES, 1)}
LINKS = [*CUES][1:]


def count_links(store: TokenStore, occurrences: sparse.csr_array) -> dict[str, sparse.csr_array]:
    """For each kind of link, how often it stands between two terms, in either order."""
    reader, shape = LinkReader(store), (occurrences.shape[0],) * 2
    links = {name: sparse.csr_array(shape, dtype=np.float32) for name in LINKS}
    progress = Progress("Reading patterns", len(store.tokens), "tokens")
    for start, end in pairwise([*store.sentences[:-1:SENTENCES_PER_BLOCK], len(store.tokens)]):
        firsts, seconds, kinds = reader.read(store.tokens[start:end], occurrences[:, start:end])
        for name in LINKS:
            own = (kinds == KIND[name]) & (firsts != seconds)
            entries = np.ones(own.sum(), np.float32), (firsts[own], seconds[own])
            links[name] += sparse.csr_array(entries, shape=shape)
        progress.advance(end - start)
    return {name: one_way + one_way.T for name, one_way in links.items()}


class LinkReader:
    def __init__(self, store: TokenStore) -> None:
        surfaces = store.folded_surfaces
        kind_of = {word: KIND[name] for name, words in CUES.items() for word in words.split()}
        self.cue = np.array([kind_of.get(surface, 0) for surface in surfaces], np.uint8)
        self.joins = store.is_any([*NOUNS, Pos.PREFIX, Pos.NUMBER]) & (self.cue == 0)
        self.quote, self.closing, self.tomo, self.to, self.mo = (
            np.array([*map(set(words.split()).__contains__, surfaces)])
            for words in ("」 』 \" ” '", ") 、 , ;", "とも", "と", "も")
        )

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
        following, next_but_one = tokens[ends], tokens.take(ends + 1, mode="clip")
        unclosed = (kinds == KIND["glossed"]) & ~self.closing[following]
        renamed = self.tomo[following] | self.to[following] & self.mo[next_but_one]
        return np.where(renamed, KIND["renamed"], np.where(unclosed, 0, kinds))


def first_sentences(store: TokenStore, occurrences: sparse.csr_array) -> sparse.csr_array:
    """Unit rows of each term's first sentences: enough to see which terms keep company."""
    lasts = [
        row[:SENTENCES_KEPT] for row in np.split(occurrences.indices, occurrences.indptr[1:-1])
    ]
    sentences = store.sentences.searchsorted(np.concatenate(lasts), "right").astype(np.int32)
    indptr = np.cumsum([0, *map(len, lasts)], dtype=np.int32)
    rows = sparse.csr_array((np.ones(len(sentences), np.float32), sentences, indptr))
    rows.sum_duplicates()
    return unit_sparse_rows(rows)
