"""How often sound alone finds an English word's katakana, among all the loans of Sudachi's list.

Usage: python -m benchmarks.loans sudachi_synonyms.txt
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from hubless.evidence.sound import Sound
from hubless.languages.sounds import KATAKANA


def loans(path: Path) -> dict[str, str]:
    """Of each unabbreviated word that has both, its Latin and its katakana spelling."""
    spellings = defaultdict(list)
    for row in csv.reader(path.read_text("utf-8").splitlines()):
        if row and row[5] == "0":
            spellings[row[0], row[3]].append(row[8])
    found = {}
    for words in spellings.values():
        latin = [word.lower() for word in words if re.fullmatch("[A-Za-z ]{3,}", word)]
        if latin and (katakana := [*filter(KATAKANA.fullmatch, words)]):
            found[latin[0]] = katakana[0]
    return found


def catalogue(words: list[str]) -> Any:
    return SimpleNamespace(keys=words, readings=[word.split() for word in words])


if __name__ == "__main__":
    pairs = loans(Path(sys.argv[1]))
    targets, answers = np.unique([*pairs.values()], return_inverse=True)
    sounds = Sound(catalogue([*pairs]), catalogue(targets.tolist()))
    scores = sounds.features(np.arange(len(pairs)), sounds.proposed)["loan"]
    right = sounds.proposed == answers[:, None]
    first = right[np.arange(len(pairs)), scores.argmax(axis=1)].mean()
    print(f"{len(pairs):,} loans: {first:.1%} first, {right.any(axis=1).mean():.1%} shortlisted")
