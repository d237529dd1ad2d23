"""The page on which a person accepts or rejects suggestions."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from hubless.formats.pages import render
from hubless.formats.suggestions import Suggestion, by_term
from hubless.formats.tables import StrPath

Example = tuple[str, str, str]  # before, the term as it stands in the sentence, after
Examples = Mapping[str, Sequence[Example]]


def write_review_page(
    path: StrPath,
    suggestions: Sequence[Suggestion],
    *,
    term_examples: Examples,
    candidate_examples: Examples,
    title: str,
    languages: tuple[str, str],
    measure: Literal["confidence", "score"],
    config_key: str,
    decided: Mapping[tuple[str, str], bool],
    unanswered: Sequence[tuple[str, str]],
    notice: str = "",
) -> None:
    """Write the page. `config_key` is the setting that takes its download back.

    A browser files its decisions under the page's path, title and languages, so the title should
    name the corpora and stay the same from run to run.
    """
    identity = repr((str(Path(path).resolve()), title, *languages, config_key))
    groups = by_term(suggestions)
    pairs = [*((s.term, s.candidate) for s in suggestions), *decided]
    section, _, setting = config_key.partition(".")
    render(
        "review.html",
        path,
        title=title,
        notice=notice,
        languages=languages,
        measure=measure,
        config_key=config_key,
        section=section,
        setting=setting,
        filename=f"{section}-decisions.tsv",
        review={
            "project": hashlib.sha256(identity.encode()).hexdigest()[:10],
            "header": ("term", "candidate", "decision", "hubless decisions version 1"),
            "terms": [
                (term, [s.candidate for s in group], [round(s.confidence, 4) for s in group])
                for term, group in groups.items()
            ],
            "decided": [(*pair, accepted) for pair, accepted in decided.items()],
            "unanswered": list(unanswered),
        },
        examples=[
            _needed(term_examples, (term for term, _ in pairs)),
            _needed(candidate_examples, (candidate for _, candidate in pairs)),
        ],
    )


def _needed(examples: Examples, words: Iterable[str]) -> list[tuple[str, Sequence[Example]]]:
    return [(word, examples[word]) for word in dict.fromkeys(words) if word in examples]
