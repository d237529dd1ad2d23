"""How a term is spelt: as the running text spells it, and once for all ways to space it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

import numpy as np
from scipy import sparse

from hubless.corpus.store import TokenStore
from hubless.languages import language_for
from hubless.languages.tokens import END, NOUNS, Pos
from hubless.terms.keyness import general_shares
from hubless.terms.mining import sample_occurrences
from hubless.terms.phrases import role_letters
from hubless.terms.spans import BASE, hash_keys, span_places, span_types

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
    written, plural, proper = store.written, _keeps_plural(store), _keeps_capital(store)
    unspaced = not language_for(store.language).separator

    def name(form: list[int], capitals_explained: bool) -> str:
        text = "".join([written[t] for t in form]).lstrip(" ")
        if unspaced and " " in text:
            text = STRAY_SPACE.sub("", text)
        # A phrase keeps a plural that is its usual form (marching ants), and so does a name.
        if len(form) == 1 and not plural[form[0]] and (capitals_explained or not text.istitle()):
            text = store.bases[form[0]]
        return text.lower() if capitals_explained and not any(proper[t] for t in form) else text

    return [*map(name, forms, explained.tolist())], forms


def noun_forms(store: TokenStore) -> dict[str, str]:
    """For each verb that often serves as a noun, the form it then has: 塗りつぶし of 塗りつぶす."""
    grammar = language_for(store.language).grammar
    if not grammar.after_noun:
        return {}
    letters = role_letters(store, grammar)
    may_be_noun, shows_noun = letters == ord("v"), np.isin(letters, [*grammar.after_noun.encode()])
    nouns, verbs = _key_counts(store, NOUNS), _key_counts(store, [Pos.VERB])
    forms = {t: (store.keys[t], store.surfaces[t]) for t in np.flatnonzero(may_be_noun).tolist()}
    uses = Counter({(verb, form): nouns.get(form, 0) for verb, form in forms.values()})
    for _, tokens in store.chunks():
        as_nouns = tokens[:-1][may_be_noun[tokens[:-1]] & shows_noun[tokens[1:]]]
        uses.update(map(forms.__getitem__, as_nouns.tolist()))
    commonest_last = uses.most_common()[::-1]
    return {verb: form for (verb, form), n in commonest_last if n >= OFTEN_A_NOUN * verbs[verb]}


def _key_counts(store: TokenStore, classes: Collection[Pos]) -> dict[str, int]:
    _, keys, counts = store.words(store.is_any(classes))
    return dict(zip(keys, counts.tolist(), strict=True))


def _keeps_plural(store: TokenStore) -> list[bool]:
    """For each type, whether it is a plural in its own right: customs, hindquarters."""
    code, forms, bases = store.language, store.folded_surfaces, [*map(str.lower, store.bases)]
    commoner = np.greater(general_shares(forms, code), general_shares(bases, code))
    own = [*map(language_for(code).own_plurals.__contains__, forms)]
    return ((commoner | own) & store.is_any(NOUNS)).tolist()


def _keeps_capital(store: TokenStore) -> list[bool]:
    """For each type, whether it has a capital that is not just a heading's."""
    known = set() if store.verbatim else {*store.surfaces, *store.bases}
    return [w != w.lower() and not (w[1:].islower() and w.lower() in known) for w in store.surfaces]


def _vote(store: TokenStore, occurrences: sparse.csr_array) -> tuple[np.ndarray, ...]:
    """The start and end of each term's best spelling, and whether its place explains capitals."""
    terms = np.arange(occurrences.shape[0])
    rows, places = sample_occurrences(occurrences, terms, SPELLINGS_SAMPLED)
    starts, ends = places.T

    capital = store.capitalised
    uninflected = np.array(
        [a.lower() == b.lower() for a, b in zip(store.surfaces, store.bases, strict=True)]
    )
    before, first, last, after = store.tokens[[starts - 1, starts, ends - 1, ends]]
    explained = capital[first] & ((before == END) | capital[before] | capital[after])
    common = np.bincount(rows, ~capital[last])[rows] > 0
    votes = np.where(explained, CAPITALS_EXPLAINED, 1)
    votes *= np.where(uninflected[last], np.where(common, SINGULAR, SINGULAR_NAME), 1)
    titled = capital & ~store.acronyms
    votes[~(titled[first] | titled[last])] *= LOWER_CASE

    positions, offsets = span_places(starts, ends)
    spelt = np.add.reduceat(hash_keys(store.surfaces)[store.tokens[positions]], offsets[:-1])
    spelling = np.unique(spelt + BASE * rows.astype(np.uint64), return_inverse=True)[1]
    best_last = np.lexsort((votes, np.bincount(spelling, votes)[spelling], rows))
    best = best_last[rows.searchsorted(terms, "right") - 1]
    return starts[best], ends[best], explained[best]
