"""Raw English: each word's usual Penn tag, corrected by its neighbours' tags.

The lexicon is Brill's, as TextBlob installs it. All string work is done once per distinct word,
and the corrections run on arrays.
"""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
import simplemma

from hubless.languages.language import installed_folder
from hubless.languages.tokens import END_TOKEN, Pos, Token, TokenIds

ABBREVIATIONS = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Fig|Figs|No|Co|Inc|Ltd|Jr|vs|al|cf|ca|approx|Vol|vol"
# A word with the space before it; a line break ends a sentence.
WORD = re.compile(
    r" ?(?:[A-Za-z]++(?=[ ,\n])"  # most words, and quickly
    rf"|(?:[A-Za-z]\.){{2,9}}|(?:{ABBREVIATIONS})\."
    r"|\w+(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|re|ve|ll|d|m)\b"
    r"|\w+(?:(?:[-‐]|(?<=\d)[.,](?=\d)|['’](?!(?:s|re|ve|ll|d|m)\b)"
    r"|\.(?<=[A-Za-z]{2}\.)(?=(?:[a-z]{2,4}|[A-Z]{2,4})\b))\w+)*"  # Node.js
    r"(?:(?:\+\+|#)(?<!\d.)(?!\w))?|(?<![^ \n(])\.[A-Za-z]+|\S)|\n"  # C++, .NET
)
SENTENCE_END = re.compile(
    r"([.!?]"
    + "".join(rf"(?<!\b{word}\.)" for word in [*ABBREVIATIONS.split("|"), "[A-Za-z]"])
    + r"[\"'”’)\]]?) ++(?=[\"'“‘(\[]?[A-Z0-9])"
)
TO_ASCII = str.maketrans("’‐", "'-")
ENDING = re.compile(r"(e|e?s|ing)$")

SUFFIX_TAGS = [
    (re.compile(pattern), tag)
    for pattern, tag in [
        (r"^[\d.,-]+$", "CD"),
        (r"-[a-z]+(ed|ing)$", "JJ"),
        (r"^(anti|non)-|-fold$", "JJ"),
        (r"\d", "NN"),
        (r"^[A-Z]", "NNP"),
        (r"..[^aoy]ly$", "RB"),
        (r"..(ed)$", "VBN"),
        (r"...ing$", "VBG"),
        (r"..(able|ible|ful|ive|less|ic|ous|al|lar|ary|ory|like|ient|cent|oid)$", "JJ"),
        (r"..(ify|ize)$", "VB"),
        (r"[^isu]s$", "NNS"),
    ]
]

# Plurals that the lemmatiser takes for something else.
SINGULARS = {
    "leaves": "leaf",
    "lives": "life",
    "halves": "half",
    "shelves": "shelf",
    "calves": "calf",
    "testes": "testis",
    "analyses": "analysis",
    "diagnoses": "diagnosis",
    "axes": "axis",
    "lenses": "lens",
    "goods": "goods",
    "clothes": "clothes",
    "graphics": "graphics",
}
# The ending of a plural that it does not know: plugins, melanomas.
REGULAR_PLURAL = re.compile(r"(?:(?<=[^aeiousc])|(?<=oma))s$")
# The lemmas that it gives with a needless e, among the forms of all the lexicon's words.
OLD_SPELLING = re.compile(
    "(annex|assail|ass|craft|cross|deposit|develop|fix|grow|guard|intern|mass|mix|play|proclaim"
    "|recoup|sing|spring|swear|swing|thank|unfold|wing)e"
)

# What can be told about a word without its neighbours, as bits.
(START, DETERMINER, ADJECTIVE, PREPOSITION, TO, MODAL, SUBJECT, OBJECT, OF, NAME, STOP) = (
    1 << bit for bit in range(11)
)
(VERB, VERB_S, GERUND, VERB_TOO, INFLECTED_TOO, TITLED, NOMINAL, ADVERB, CAPITALS, ACRONYM) = (
    1 << bit for bit in range(11, 21)
)
TRAITS_OF_TAG = {
    "PRP$": DETERMINER | OBJECT,
    "POS": DETERMINER,
    "JJ": ADJECTIVE,
    "IN": PREPOSITION,
    "TO": TO,
    "MD": MODAL,
    "RB": ADVERB,
    "WDT": SUBJECT,
    "WP": SUBJECT,
    "PRP": OBJECT,
    "DT": OBJECT,
    "NNP": NAME | NOMINAL,
    "NN": NOMINAL,
    "NNS": NOMINAL,
    "VB": VERB,
    "VBP": VERB,
    "VBZ": VERB_S,
    "VBG": GERUND,
    ".": STOP,
    ",": STOP,
}
TRAITS_OF_WORD = {
    **dict.fromkeys(["the", "a", "an", "no", "every"], DETERMINER | OBJECT),
    **dict.fromkeys(["i", "we", "you", "they", "he", "she"], SUBJECT),
    **dict.fromkeys(["n't", "please"], MODAL),
    **dict.fromkeys(["be", "is", "are", "am", "being", "has", "have", "having"], 0),
    **dict.fromkeys(["that", "do", "does", "'s", "following", "including"], 0),
    "of": OF | PREPOSITION,
}
# How the neighbours change a word: each raw word has an id for every one of these.
USUAL, OPENING, AS_NOUN, AS_VERB, AS_NAME = CHANGES = range(5)


@cache
def lexicon() -> dict[str, str]:
    # Read as a file: importing TextBlob would load NLTK, which takes seconds.
    text = (installed_folder("textblob") / "en/en-lexicon.txt").read_text(encoding="utf-8")
    rows = (line.split() for line in text.splitlines() if not line.startswith(";;;"))
    return {row[0]: row[1].partition("|")[0] for row in rows if len(row) > 1}


@cache
def usual_tag(word: str) -> str:
    known = lexicon()
    if tag := known.get(word):
        return tag
    if word.isupper() and len(word) > 4 and (tag := known.get(word.lower())):
        return tag
    if word.islower() and "JJ" in (known.get(word.rpartition("-")[2]), known.get(word.title())):
        return "JJ"
    return next((tag for pattern, tag in SUFFIX_TAGS if pattern.search(word)), "NN")


def has_verb_forms(stem: str) -> bool:
    return any(lexicon().get(stem + end, "").startswith("VB") for end in ("ed", "ing"))


def traits(raw: str) -> int:
    if raw == "\n":
        return START
    word = raw.lstrip().translate(TO_ASCII)
    found = CAPITALS if word.isupper() and len(word) > 1 else 0
    if word.lower() in TRAITS_OF_WORD:
        return found | TRAITS_OF_WORD[word.lower()]
    tag = usual_tag(word)
    found |= TRAITS_OF_TAG.get(tag, 0)
    if found & CAPITALS and tag in ("PRP", "WP"):  # IT, US, WHO
        found |= ACRONYM
    if tag in ("NN", "NNS") and has_verb_forms(ENDING.sub("", word.lower())):
        found |= INFLECTED_TOO if tag == "NNS" or word.endswith("ing") else VERB_TOO
    if tag in ("JJ", "VB", "VBG") and word.istitle():
        found |= TITLED
    return found


def changes(word: np.ndarray) -> np.ndarray:
    """Which of CHANGES applies to each word of a run of whole sentences, given their traits."""
    before, after = np.roll(word, 1), np.roll(word, -1)

    def has(traits: np.ndarray, wanted: int) -> np.ndarray:
        return traits & wanted != 0

    modified = has(before, DETERMINER | ADJECTIVE)
    maybe_verb = has(word, VERB_TOO | INFLECTED_TOO)
    rules = [
        (has(word, ACRONYM) & ~has(after | before, CAPITALS), AS_NAME),
        (has(word, TITLED) & has(after | before, NAME) & ~has(before, START), AS_NAME),
        (has(before, START), OPENING),
        (has(word, VERB | VERB_S) & (modified | has(before, PREPOSITION)), AS_NOUN),
        (has(word, VERB | VERB_S) & has(after, OF) & ~has(before, TO | MODAL | SUBJECT), AS_NOUN),
        (has(word, GERUND) & (has(after, OF) | modified & ~has(after, NOMINAL)), AS_NOUN),
        (has(word, ADJECTIVE) & has(before, DETERMINER) & has(after, OF | STOP), AS_NOUN),
        (maybe_verb & has(before, SUBJECT), AS_VERB),
        (has(word, NOMINAL) & ~has(word, NAME) & has(before, MODAL), AS_VERB),
        (maybe_verb & has(after, OBJECT) & ~modified & ~has(before, NOMINAL), AS_VERB),
        (has(word, VERB_TOO) & has(before, TO) & ~has(after, OF | STOP | NOMINAL), AS_VERB),
        (has(word, VERB_TOO) & has(before, ADVERB), AS_VERB),
        (has(word, INFLECTED_TOO) & has(before, NOMINAL) & has(after, DETERMINER), AS_VERB),
    ]
    return np.select([where for where, _ in rules], [change for _, change in rules], USUAL)


def lemma_of(word: str) -> str:
    lemma = simplemma.lemmatize(word, "en")
    return lemma[:-1] if OLD_SPELLING.fullmatch(lemma) and lemma != word else lemma


def noun_base(word: str) -> tuple[str, bool]:
    """The singular of a noun, in the word's own case, and whether that is only a guess."""
    if word.endswith("s") and word[-3:-1].isupper() and len(word) > 2:  # cDNAs
        return word[:-1], False
    start, hyphen, last = word.rpartition("-")
    lower = last.lower()
    tag = lexicon().get(lower) or (usual_tag(lower) if last == lower else "")
    if tag not in ("NNS", "VBZ") or last.isupper() or len(last) < 3 or "." in last:
        return word, False
    lemma = SINGULARS.get(lower) or lemma_of(lower).lower()
    guessed = lemma == lower and not simplemma.is_known(lower, "en")
    if guessed:
        lemma = REGULAR_PLURAL.sub("", lower)
    return start + hyphen + (lemma.capitalize() if last.istitle() else lemma), guessed


class EnglishAnalyser:
    def __init__(self, classify: Callable[[str, str, str], Pos]) -> None:
        self.classify = classify
        self.words: list[str] = []
        self.ids = TokenIds(self.describe)
        self.number_and_traits = cache(self.look_up)

    def look_up(self, raw: str) -> int:
        self.words.append(raw)
        return (len(self.words) - 1) << 32 | traits(raw)

    def __call__(self, prose: str) -> list[int]:
        words = WORD.findall(SENTENCE_END.sub("\\1\n", prose.replace("\t", " ")) + "\n")
        packed = np.fromiter(map(self.number_and_traits, words), np.int64, len(words))
        codes = (packed >> 32) * len(CHANGES) + changes(packed)
        return list(map(self.ids.__getitem__, codes.tolist()))

    def describe(self, code: int) -> Token:
        number, change = divmod(code, len(CHANGES))
        raw = self.words[number]
        if raw == "\n":
            return END_TOKEN
        surface = raw.lstrip()
        word = surface.translate(TO_ASCII)
        if change == OPENING and word.istitle():
            lower = word.lower()
            if lower in lexicon() or (word not in lexicon() and usual_tag(lower) == "JJ"):
                word = lower
        tag = {AS_NOUN: "NN", AS_VERB: "VB", AS_NAME: "NNP"}.get(change) or usual_tag(word)
        base, guessed = word, False
        if tag.startswith("NN"):
            base, guessed = noun_base(word)
        elif tag.startswith("VB"):
            base = lemma_of(word.lower())
        pos = self.classify(tag, surface, base)
        return Token(surface, base, pos, spaced=surface != raw, guessed=guessed)
