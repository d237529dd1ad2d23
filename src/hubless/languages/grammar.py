"""How words join into terms. Each word gets a letter for its role, and patterns read the letters.

Every grammar has n for a noun, z for a symbol or a sentence's end, and x for a word without a role.
In a language without spaces, the letter is a capital if a space comes before the word.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hubless.languages.tokens import NOUNS, Pos


class Role(NamedTuple):
    letter: str
    classes: Collection[Pos]
    spelling: str = ".*"  # a pattern for the whole word


class Grammar(NamedTuple):
    roles: Sequence[Role]  # the first that fits a word is taken
    # Words that belong together. For the patterns below, a compound is one word: an n, or what its
    # last word is if that role is among `heads`.
    compound: str
    heads: str
    phrases: Sequence[str]  # may overlap
    # These are more often plain syntax than terms, so their parts stand whole too: A of B.
    loose_phrases: Sequence[str]
    # What texts of any field are full of, as a pattern for a term's words, parted by spaces.
    commonplace: str = ""
    # The roles that show a v before them to be a verb used as a noun, if verbs can be.
    after_noun: str = ""


ANY = tuple(Pos)
STOP = Role("z", [Pos.END, Pos.SYMBOL])

# Adjectives may stand on either side of the noun.
GENERIC = Grammar(
    roles=[
        Role("n", NOUNS),
        Role("a", [Pos.ADJECTIVE]),
        Role("o", [Pos.FUNCTION], "d[aeiou]s?|d['’]|del+[aeo]?|de[rs]|v[ao]n|of"),
        Role("t", [Pos.FUNCTION], "l[aeo]s?|l['’]|el|il|de[mrn]|het"),
        STOP,
    ],
    compound="[aA]*[nN][na]*",
    heads="",
    phrases=[],
    loose_phrases=["not?n"],
)
