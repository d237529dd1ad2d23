"""The shapes of English terms."""

from hubless.languages.grammar import ANY, STOP, Grammar, Role
from hubless.languages.tokens import NOUNS, Pos

# Words that taggers call content words, but that belong to no term.
FUNCTION_WORDS = frozenset(
    {"be", "have", "do", "not", "n't", "also", "such", "other", "same", "own", "only"}
    | {"many", "much", "more", "most", "few", "less", "least", "several", "various"}
    | {"et", "al", "al.", "etc", "etc.", "e.g.", "i.e.", "nt", "ve", "re"}
    | {a + b for a in ("some", "any", "every", "no") for b in ("thing", "body", "one")}
)

GRAMMAR = Grammar(
    roles=[
        Role("d", ANY, r"\d\d?|[AI]"),  # a number or letter that tells kinds apart
        Role("s", ANY, "['’]s"),
        Role("o", ANY, "of"),
        Role("p", ANY, "no|de|v[ao]n|for"),  # links the parts of a name
        Role("t", [Pos.FUNCTION], "(?i)the|an?|this|these|each|any|its|their|your"),  # a determiner
        Role("i", [Pos.FUNCTION], "(?i)in|on|at|by|with|from|to|as|and|or"),
        Role("m", NOUNS, "[A-ZÀ-Þ].*"),  # a name, or a noun in a heading
        Role("n", NOUNS),
        Role("a", [Pos.ADJECTIVE]),
        Role("e", [Pos.VERB], ".+e[dn]"),  # a participle
        Role("g", [Pos.VERB], ".+ing"),
        Role("r", [Pos.ADVERB], ".+ly"),
        Role("x", [Pos.SYMBOL], "%"),
        STOP,
    ],
    compound="a++[nm]+|[nm]{2,}",
    heads="m",
    phrases=[
        "(?<=[tiopzd])a*r?e[nm]",  # highly arched eyebrow
        "(?:(?<=t)|a+)g[nm]",  # floating selection
        "[nm](?<![nm].)[nm]{1,2}",  # motor axonal neuropathy
        "[nm]g(?=z)",  # renal salt wasting
        "[nm]d[nm]",  # type 2 diabetes
        "[nm]d(?=[zi])",  # vitamin A
        "ms[nm]",  # Crohn's disease
        "m(?:[op]m)+",  # Ministry of Foreign Affairs
    ],
    loose_phrases=["[nm]ot?e?[nm]", "ns[nm]"],  # stenosis of the ear canal, writer's cramp
    commonplace=r"""(?x)
        (figure | table | chapter | section | (sub)?paragraph | article | annex | appendix)(\ .\d?)?
        | page | note | introduction | overview | summary | glossary
        | january | february | march | april | june | july | august | (septem|octo|novem|decem)ber
    """,
)
