"""Terms of a corpus: mine the frequent words and phrases, and find where any term occurs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from hubless.corpus.spans import LONGEST_SPAN, Finder, Spans
from hubless.corpus.store import TOKENS_PER_CHUNK, TokenStore
from hubless.corpus.tokens import NOUNS, Pos, Token
from hubless.corpus.units import content_units
from hubless.progress import Progress

# A phrase must stand whole, not inside a longer one, this often to be a term.
TIMES_WHOLE = 3
# Past about this many occurrences, more of them no longer change a term's vector.
OCCURRENCES_KEPT = 20_000
SPELLINGS_SAMPLED = 7


@dataclass(frozen=True)
class Terms:
    keys: list[str]
    # Terms by the positions of their last tokens; each value is a length in tokens.
    occurrences: sparse.csr_array
    classes: np.ndarray  # terms by Pos: how often the last token has that class

    @cached_property
    def counts(self) -> np.ndarray:
        return self.classes.sum(axis=1)

    @cached_property
    def noun_counts(self) -> np.ndarray:
        return self.classes[:, NOUNS].sum(axis=1)

    def select(self, kept: np.ndarray) -> "Terms":
        rows = np.flatnonzero(kept)
        return Terms([self.keys[row] for row in rows], self.occurrences[rows], self.classes[rows])

    def sample(self, row: int, size: int) -> list[tuple[int, int]]:
        """Up to `size` spans of a term, spread evenly over the corpus."""
        first, last = self.occurrences.indptr[row : row + 2].tolist()
        chosen = slice(first, last, max(1, -(-(last - first) // size)))
        lasts, lengths = self.occurrences.indices[chosen], self.occurrences.data[chosen]
        return [(p + 1 - n, p + 1) for p, n in zip(lasts.tolist(), lengths.tolist(), strict=True)]


def mine_keys(spans: Spans, compounds: str, min_count: int, *, nouns_only: bool) -> dict[str, int]:
    """Words and noun phrases that may be terms, with how often each stands whole."""
    store = spans.store
    hashes, counts = np.empty(0, np.uint64), np.empty(0, np.int64)
    examples = np.empty((0, 2), np.int64)
    for starts, ends, is_noun in content_units(store, compounds, phrases=True):
        wanted = is_noun & (ends - starts <= LONGEST_SPAN)
        if not nouns_only:
            wanted |= ends - starts == 1
        starts, ends = starts[wanted], ends[wanted]
        hashes, first, inverse = np.unique(
            np.append(hashes, spans.hashes(starts, ends)), return_index=True, return_inverse=True
        )
        counts = np.bincount(inverse, np.append(counts, np.ones(len(starts)))).astype(np.int64)
        examples = np.vstack([examples, np.column_stack([starts, ends])])[first]
    # The bar rises with the corpus, as min_count does.
    often = counts >= min(min_count, max(TIMES_WHOLE, min_count * TIMES_WHOLE // 10))
    keys = (spans.key(start, end) for start, end in examples[often].tolist())
    return dict(zip(keys, counts[often].tolist(), strict=True))


def find_terms(spans: Spans, keys: Iterable[str]) -> Terms:
    store, distinct = spans.store, sorted(set(keys))
    find = Finder(spans, distinct)
    quota = max(100, OCCURRENCES_KEPT * TOKENS_PER_CHUNK // len(store.tokens))
    classes = np.zeros(len(distinct) * len(Pos), np.int64)
    parts = []
    progress = Progress("Finding terms", len(store.tokens), "tokens")
    for _, tokens in store.chunks():
        found = find(tokens)
        sizes = np.diff(found.indptr)
        rows = np.arange(len(distinct)).repeat(sizes)
        pos = store.pos[tokens[found.indices]]
        pos[(found.data > 1) & ~np.isin(pos, NOUNS)] = Pos.NOUN  # a phrase is a term as it is
        classes += np.bincount(rows * len(Pos) + pos, minlength=len(classes))
        stride = -(-sizes // quota)
        found.data[np.arange(found.nnz) % stride[rows] > 0] = 0
        found.eliminate_zeros()
        parts.append(found)
        progress.advance(len(tokens))
    return Terms(distinct, sparse.hstack(parts, format="csr"), classes.reshape(-1, len(Pos)))


def usual_form(store: TokenStore, spans: Sequence[tuple[int, int]]) -> list[Token]:
    """The tokens of the commonest spelling among some occurrences of one term."""
    forms = [store.tokens[start:end].tolist() for start, end in spans]
    spellings = [(*(store.surfaces[t] for t in form[:-1]), store.bases[form[-1]]) for form in forms]
    usual = forms[spellings.index(Counter(spellings).most_common(1)[0][0])]
    return [store.token(t) for t in usual]


def spell(form: Sequence[Token]) -> str:
    """A term as a dictionary would list it: as written, with the last word in base form."""
    words = [*(token.surface for token in form[:-1]), form[-1].base]
    return "".join(" " * t.spaced + word for t, word in zip(form, words, strict=True)).lstrip(" ")
