"""What the text says of two terms by the few words between them: "A (B)", "A or B", "A and B"."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from hubless.corpus.spans import positions_in
from hubless.corpus.store import TokenStore
from hubless.corpus.tokens import NOUNS, Pos
from hubless.vectors.svd import unit_sparse_rows

LONGEST_GAP = 5  # tokens
ROWS_PER_BLOCK = 500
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
    kind_of = {word: KIND[name] for name, words in CUES.items() for word in words.split()}
    cue = np.array([kind_of.get(word, 0) for word in store.folded_surfaces], np.uint8)
    rows, starts, ends = np.hstack([*_whole_terms(store, occurrences, cue > 0)])
    by_start = np.lexsort((-ends, starts))
    by_start = by_start[np.unique(starts[by_start], return_index=True)[1]]
    sorted_starts = starts[by_start]

    left, kinds, found = np.arange(len(rows)), np.zeros(len(rows), np.uint8), []
    for gap in range(1, LONGEST_GAP + 1):
        step = cue[store.tokens[ends[left] + gap - 1]]
        left, kinds = left[step > 0], np.maximum(kinds, step)[step > 0]
        places = positions_in(sorted_starts, ends[left] + gap)
        right = by_start[places[places >= 0]]
        confirmed = _confirm(store, kinds[places >= 0], ends[right])
        found.append(np.stack([rows[left[places >= 0]], rows[right], confirmed]))
    firsts, seconds, kinds = np.hstack(found)

    def counts(wanted: np.ndarray) -> sparse.csr_array:
        entries = np.ones(wanted.sum(), np.float32), (firsts[wanted], seconds[wanted])
        one_way = sparse.csr_array(entries, shape=(occurrences.shape[0],) * 2)
        return one_way + one_way.T

    return {name: counts((kinds == KIND[name]) & (firsts != seconds)) for name in LINKS}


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


def _whole_terms(
    store: TokenStore, occurrences: sparse.csr_array, is_cue: np.ndarray
) -> Iterator[np.ndarray]:
    """The row, start and end of each occurrence that touches a cue and is in no compound."""
    joins = store.is_any([*NOUNS, Pos.PREFIX, Pos.NUMBER]) & ~is_cue
    for first in range(0, occurrences.shape[0], ROWS_PER_BLOCK):
        block = occurrences[first : first + ROWS_PER_BLOCK].tocoo()
        ends = block.col + 1
        starts = ends - block.data
        before, after = store.tokens[starts - 1], store.tokens[ends]
        kept = (is_cue[before] | is_cue[after]) & ~joins[before] & ~joins[after]
        yield np.stack([block.row + first, starts, ends])[:, kept]


def _confirm(store: TokenStore, kinds: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The kinds in the light of what follows: a gloss must close, and "Bとも" gives a name."""

    def is_at(offset: int | np.ndarray, words: str) -> np.ndarray:
        wanted = set(words.split())
        fits = np.array([surface in wanted for surface in store.folded_surfaces])
        return fits[store.tokens.take(ends + offset, mode="clip")]

    after = is_at(0, "」 』 \" ” '").astype(int)
    unclosed = (kinds == KIND["glossed"]) & ~is_at(after, ") 、 , ;")
    renamed = is_at(after, "とも") | is_at(after, "と") & is_at(after + 1, "も")
    return np.where(renamed, KIND["renamed"], np.where(unclosed, 0, kinds))
