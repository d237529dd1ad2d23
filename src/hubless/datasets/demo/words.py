"""The demo's vocabulary: a model-written list of real words in topics, and invented nouns."""

from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path
from typing import NamedTuple

from hubless.formats.tables import read_table

WORD_LIST = Path(__file__).with_name("words.tsv")
INVENTED_NOUNS_PER_TOPIC = 28
# Rare in loanwords, so that MeCab finds no known word inside an invented one.
SYLLABLES = dict(
    zip(
        ["za", "zo", "nu", "gi", "ge", "pe", "po", "bo", "mu", "he", "yu", "go", "pu", "zu"],
        "ザゾヌギゲペポボムヘユゴプズ",
        strict=True,
    )
)
FEWEST_SYLLABLES = 5


class Word(NamedTuple):
    topic: int
    english: str
    japanese: tuple[str, ...]  # the usual word, then its synonyms


def real_words(kind: str) -> list[Word]:
    """The nouns, verbs (past tense) or adjectives, in order of topic."""
    rows = read_table(WORD_LIST)
    topics = list(dict.fromkeys(row["topic"] for row in rows))
    return [
        Word(topics.index(row["topic"]), row["english"], tuple(row["japanese"].split()))
        for row in rows
        if row["kind"] == kind
    ]


def invented_nouns(number: int, first_topic: int) -> Iterator[Word]:
    """Katakana words and their romanisation, in topics of their own."""
    topics = max(1, number // INVENTED_NOUNS_PER_TOPIC)
    spellings = (
        syllables
        for length in count(FEWEST_SYLLABLES)
        for syllables in product(SYLLABLES, repeat=length)
    )
    for index, syllables in enumerate(islice(spellings, number)):
        topic = first_topic + index * topics // number
        yield Word(topic, "".join(syllables), ("".join(map(SYLLABLES.__getitem__, syllables)),))
