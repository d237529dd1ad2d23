"""A corpus's terms with all that ranking needs to know of them, built once and stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages.tokens import Pos
from hubless.terms.mining import FoundTerms, find_terms, mine_keys
from hubless.terms.names import noun_forms, spacing_variants, usual_spellings
from hubless.terms.spans import Spans
from hubless.terms.termhood import Termhood

LEAST_NOUN_SHARE = 0.1  # below it, the noun uses of a word such as "become" are tagging errors


@dataclass(frozen=True)
class Catalogue:
    """Every field but the first two has a row per term, most frequent first."""

    language: str
    variants: dict[str, str]  # for each other spacing of a term, its key: menubar, menu bar
    keys: list[str]
    names: list[str]  # as the corpus usually spells them
    words: list[list[str]]  # the key of each token
    readings: list[list[str]]  # each token in katakana if that is known, else as it is written
    mined: np.ndarray  # False for a term that is here only because a word list names it
    whole: np.ndarray  # occurrences outside any longer phrase
    classes: np.ndarray  # occurrences by the Pos of the last token
    documents: np.ndarray  # how many hold it, per occurrence
    termhood: np.ndarray  # higher for a term that belongs to the field, and not to general language
    of_field: np.ndarray  # False for general words and fragments, which no term base would list
    occurrences: sparse.csr_array  # as in `FoundTerms`

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def row(self) -> dict[str, int]:
        rows = {key: row for row, key in enumerate(self.keys)}
        return rows | {variant: rows[key] for variant, key in self.variants.items()}

    @cached_property
    def row_of_name(self) -> dict[str, int]:
        """A verb that is named as a noun may share its name. The commoner term then has it."""
        return {name: row for row, name in reversed([*enumerate(self.names)])}

    @cached_property
    def counts(self) -> np.ndarray:
        return self.classes.sum(axis=1)

    @cached_property
    def spread(self) -> np.ndarray:
        return np.log(self.documents)

    @cached_property
    def whole_share(self) -> np.ndarray:
        """The share of occurrences outside any longer phrase."""
        return self.whole / self.counts

    def share(self, classes: Sequence[Pos]) -> np.ndarray:
        return self.classes[:, classes].sum(axis=1) / self.counts


def build_catalogue(
    store: TokenStore,
    listed: Iterable[str],
    *,
    compounds: str,
    min_count: int,
    nouns_only: bool,
    listed_min_count: int | None = None,
) -> Catalogue:
    """Catalogue the terms that mining finds and the `listed` keys, if they are frequent enough.

    `nouns_only` gives what a term base lists: noun phrases of every shape, with one entry for all
    ways to space a term, and their termhood. Otherwise it gives what people search for: any content
    word or compound.
    """
    from hubless.vectors.views import count_documents  # brings numba, which readers can do without

    spans, listed = Spans(store), set(listed)
    whole = Counter(mine_keys(spans, compounds, min_count, nouns_only=nouns_only))
    variants = spacing_variants(whole, listed) if nouns_only and not store.verbatim else {}
    for variant in variants.keys() & whole.keys():
        whole[variants[variant]] += whole.pop(variant)
    listed = {variants.get(key, key) for key in listed}
    found = find_terms(spans, [*whole, *listed], variants)
    counts, keys = found.counts, np.array(found.keys, object)
    uses = found.noun_counts if nouns_only else counts
    mined = uses >= np.maximum(min_count, LEAST_NOUN_SHARE * counts)
    mined[mined] = [key in whole for key in keys[mined]]
    is_listed = np.fromiter(map(listed.__contains__, found.keys), bool)
    kept = mined | is_listed & (counts >= (listed_min_count or min_count))
    rows = np.flatnonzero(kept)[np.argsort(-counts[kept], kind="stable")]
    terms = FoundTerms(keys[rows].tolist(), found.occurrences[rows], found.classes[rows])

    names, forms = usual_spellings(store, terms.occurrences)
    readings = [a or b for a, b in zip(store.readings, store.surfaces, strict=True)]
    whole_counts = np.array([whole[key] for key in terms.keys], np.int64)
    termhood, of_field = np.zeros(len(names)), np.ones(len(names), bool)
    if nouns_only:
        judge, as_noun = Termhood(store, terms, forms, names, whole_counts), noun_forms(store)
        termhood, of_field = judge.score(), judge.of_field()
        names = [as_noun.get(name, name) for name in names]
    present = set(terms.keys)
    documents = np.diff(count_documents(store, terms.occurrences).indptr)
    return Catalogue(
        language=store.language,
        variants={variant: key for variant, key in variants.items() if key in present},
        keys=terms.keys,
        names=names,
        words=forms.lists(store.keys),
        readings=forms.lists(readings),
        mined=mined[rows],
        whole=whole_counts,
        classes=terms.classes,
        documents=documents / np.diff(terms.occurrences.indptr),
        termhood=termhood,
        of_field=of_field,
        occurrences=terms.occurrences,
    )
