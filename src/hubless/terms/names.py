"""How a term is spelt: as the running text spells it, and once for all ways to space it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import chain

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages import language_for
from hubless.languages.tokens import END, NOUNS, Pos
from hubless.terms.keyness import general_share
from hubless.terms.mining import sample_occurrences
from hubless.terms.phrases import LOWER_CASE_BIT, role_letters
from hubless.terms.spans import BASE, Forms, hash_texts

SPELLINGS_SAMPLED = 60
# Each sampled occurrence votes for its spelling, and these multiply its vote.
CAPITALS_EXPLAINED = 0.01  # by the start of a sentence or heading, or by a name around it
LOWER_CASE = 6
SINGULAR = 100  # so one singular outvotes the whole sample
SINGULAR_NAME = 3  # of a term that is never in lower case
OFTEN_A_NOUN = 0.3  # uses as a noun, for each one that is tagged as a verb
STRAY_SPACE = re.compile(r"(?<=[^\0-~]) (?=[^\0-~])")  # one that stands beside no Latin letter


def spacing_variants(whole: Mapping[str, int], listed: Collection[str]) -> dict[str, str]:
    """For keys that differ only in their spaces, the one that most often stands whole."""
    spacings = Counter(key.replace(" ", "") for key in chain(whole, listed) if " " in key)
    shared = {bare for bare, n in spacings.items() if n > 1 or bare in whole or bare in listed}
    alike = [key for key in whole if key.replace(" ", "") in shared]
    keys = [*sorted(alike, key=whole.__getitem__, reverse=True), *sorted(listed)]
    usual: dict[str, str] = {}
    pairs = ((key, usual.setdefault(key.replace(" ", ""), key)) for key in keys)
    return {key: first for key, first in pairs if key != first}


def usual_spellings(store: TokenStore, occurrences: sparse.csr_array) -> tuple[list[str], Forms]:
    """Each term's name, and an occurrence that is spelt so."""
    forms, explained = _vote(store, occurrences)
    names = [text.lstrip(" ") for text in forms.total(np.array(store.written, object))]
    if not store.separator:
        names = [STRAY_SPACE.sub("", name) if " " in name else name for name in names]

    # A phrase keeps a plural that is its usual form (marching ants), and so does a name.
    share, own_plurals = general_share(store.language), language_for(store.language).own_plurals
    is_noun = store.is_any(NOUNS)
    for row in np.flatnonzero(~forms.is_phrase).tolist():
        word = forms.first[row]
        form, base = store.folded_surfaces[word], store.bases[word]
        # Some words are plural in their own right: customs, hindquarters.
        plural = is_noun[word] and (form in own_plurals or share(form) > share(base.lower()))
        if not plural and (explained[row] or not names[row].istitle()):
            names[row] = base

    for row in np.flatnonzero(explained & (forms.total(_keeps_capital(store)) == 0)).tolist():
        names[row] = names[row].lower()
    return names, forms


def noun_forms(store: TokenStore) -> dict[str, str]:
    """For each verb that often serves as a noun, the form it then has: 塗りつぶし of 塗りつぶす."""
    after_noun = language_for(store.language).grammar.after_noun
    if not after_noun:
        return {}
    letters = role_letters(store) | LOWER_CASE_BIT
    may_be_noun, shows_noun = letters == ord("v"), np.isin(letters, [*after_noun.encode()])
    nouns, verbs = store.key_counts(NOUNS), store.key_counts([Pos.VERB])
    forms = {t: (store.keys[t], store.surfaces[t]) for t in np.flatnonzero(may_be_noun).tolist()}
    uses = Counter({(verb, form): nouns[form] for verb, form in forms.values()})
    for _, tokens in store.chunks():
        as_nouns = tokens[:-1][may_be_noun[tokens[:-1]] & shows_noun[tokens[1:]]]
        uses.update(map(forms.__getitem__, as_nouns.tolist()))
    commonest_last = uses.most_common()[::-1]
    return {verb: form for (verb, form), n in commonest_last if n >= OFTEN_A_NOUN * verbs[verb]}


def _keeps_capital(store: TokenStore) -> np.ndarray:
    """For each type, whether it has a capital that is not just a heading's."""
    known = set() if store.verbatim else {*store.surfaces, *store.bases}
    cases = zip(store.surfaces, map(str.lower, store.surfaces), strict=True)
    return np.array([w != lower and not (w[1:].islower() and lower in known) for w, lower in cases])


def _vote(store: TokenStore, occurrences: sparse.csr_array) -> tuple[Forms, np.ndarray]:
    """An occurrence with each term's best spelling, and whether its place explains capitals."""
    terms = np.arange(occurrences.shape[0])
    rows, places = sample_occurrences(occurrences, terms, SPELLINGS_SAMPLED)
    starts, ends = places.T
    sample, capital = Forms(store, starts, ends), store.capitalised
    before, after = store.tokens[starts - 1], store.tokens[ends]
    explained = capital[sample.first] & ((before == END) | capital[before] | capital[after])
    common = np.bincount(rows, ~capital[sample.last])[rows] > 0
    uninflected = np.array(
        [a.lower() == b.lower() for a, b in zip(store.surfaces, store.bases, strict=True)]
    )
    votes = np.where(explained, CAPITALS_EXPLAINED, 1)
    votes *= np.where(uninflected[sample.last], np.where(common, SINGULAR, SINGULAR_NAME), 1)
    titled = capital & ~store.acronyms
    votes[~(titled[sample.first] | titled[sample.last])] *= LOWER_CASE

    spelt = sample.total(hash_texts(store.surfaces)[0]) + BASE * rows.astype(np.uint64)
    spelling = np.unique(spelt, return_inverse=True)[1]
    firsts = rows.searchsorted(terms)
    # Of the spelling with the most votes, the last of the occurrences that gave the most.
    leading = np.ones(len(rows), bool)
    for score in (np.bincount(spelling, votes)[spelling], votes, np.arange(len(rows))):
        leading &= score == np.maximum.reduceat(score * leading, firsts)[rows]
    return Forms(store, starts[leading], ends[leading]), explained[leading]
