"""Terms of a corpus: mine the frequent words and phrases, and find where any term occurs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from hubless.corpus.store import TOKENS_PER_CHUNK, TokenStore
from hubless.languages.tokens import CONTENT, NOUNS, PLAIN_NOUNS, Pos
from hubless.progress import Progress
from hubless.terms.spans import LONGEST_SPAN, Finder, SpanNumbers, Spans, tally
from hubless.terms.units import content_units

# A phrase must stand whole, outside any longer one, for this share of min_count.
SHARE_WHOLE = 0.3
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

    def select(self, rows: np.ndarray) -> "Terms":
        return Terms([self.keys[row] for row in rows], self.occurrences[rows], self.classes[rows])


def sample_spans(occurrences: sparse.csr_array, row: int, size: int) -> list[tuple[int, int]]:
    """Up to `size` spans of a term, spread evenly over the corpus."""
    first, last = occurrences.indptr[row : row + 2].tolist()
    chosen = slice(first, last, max(1, -(-(last - first) // size)))
    lasts, lengths = occurrences.indices[chosen].tolist(), occurrences.data[chosen].tolist()
    return [(last + 1 - length, last + 1) for last, length in zip(lasts, lengths, strict=True)]


def mine_keys(spans: Spans, compounds: str, min_count: int, *, nouns_only: bool) -> dict[str, int]:
    """Words and noun phrases that may be terms, with how often each stands whole."""
    store = spans.store
    number, counts = SpanNumbers(spans), np.empty(0, np.int64)
    for starts, ends, is_noun in content_units(store, compounds, phrases=True):
        wanted = is_noun & (ends - starts <= LONGEST_SPAN)
        if not nouns_only:
            wanted |= ends - starts == 1
        counts = tally(counts, number(starts[wanted], ends[wanted]))
    often = np.flatnonzero(counts >= min_count * SHARE_WHOLE)
    _, words, uses = store.words(store.is_any(PLAIN_NOUNS if nouns_only else CONTENT))
    frequent_words = dict.fromkeys(words[: (uses >= min_count).sum()], 0)
    return frequent_words | dict(zip(number.keys(often), counts[often].tolist(), strict=True))


def find_terms(spans: Spans, keys: Iterable[str]) -> Terms:
    store, distinct = spans.store, sorted(set(keys))
    find, content = Finder(spans, distinct), store.is_any([*CONTENT, Pos.NUMBER])
    quota = max(100, int(OCCURRENCES_KEPT * min(1, TOKENS_PER_CHUNK / len(store.tokens))))
    classes = np.zeros(len(distinct) * len(Pos), np.int64)
    parts = []
    progress = Progress("Finding terms", len(store.tokens), "tokens")
    for _, tokens in store.chunks():
        found = find(tokens)
        sizes = np.diff(found.indptr)
        rows = np.arange(len(distinct)).repeat(sizes)
        pos = store.pos[tokens[found.indices]]
        # A phrase is a noun as it is (vitamin A), unless it is all function words (か, も).
        odd = np.flatnonzero((found.data > 1) & ~np.isin(pos, NOUNS))
        content_before, ends = np.append(0, content[tokens].cumsum()), found.indices[odd] + 1
        pos[odd[content_before[ends] > content_before[ends - found.data[odd]]]] = Pos.NOUN
        classes += np.bincount(rows * len(Pos) + pos, minlength=len(classes))
        stride = -(-sizes // quota)
        found.data[np.arange(found.nnz) % stride[rows] > 0] = 0
        found.eliminate_zeros()
        parts.append(found)
        progress.advance(len(tokens))
    return Terms(distinct, sparse.hstack(parts, format="csr"), classes.reshape(-1, len(Pos)))


def usual_form(store: TokenStore, occurrences: sparse.csr_array, row: int) -> list[int]:
    """The types of a term's commonest spelling, uninflected if it occurs so."""
    spans = sample_spans(occurrences, row, SPELLINGS_SAMPLED)
    forms = [store.tokens[start:end].tolist() for start, end in spans]
    forms.sort(key=lambda form: store.surfaces[form[-1]] != store.bases[form[-1]])
    spellings = [(*(store.surfaces[t] for t in form[:-1]), store.bases[form[-1]]) for form in forms]
    return forms[spellings.index(Counter(spellings).most_common(1)[0][0])]


def spell(store: TokenStore, form: Sequence[int]) -> str:
    """A term as a dictionary would list it: as written, with the last word in base form."""
    words = [*(store.surfaces[t] for t in form[:-1]), store.bases[form[-1]]]
    gaps = ["", *(" " if store.spaced[t] else "" for t in form[1:])]
    return "".join(gap + word for gap, word in zip(gaps, words, strict=True))
