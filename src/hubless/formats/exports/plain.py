"""The exports that are lines of text: two columns, Solr's rules and Sudachi's groups."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from hubless.formats.exports.entry import Entry, LeftOut, by_term, sift

DEEPL_TERM_BYTES, DEEPL_FILE_BYTES = 1024, 10 * 2**20
_SEARCHED = {"Lu", "Ll", "Lo", "Nd"}  # Unicode's categories of letters and digits
_SIGN = re.compile("（.）|〆")  # letters that tokenizers can take for punctuation, as in （株）
_BOTH_WAYS, _ONLY_REACHED = 0, 1  # Sudachi's flags for how a search expands from and to a word
_FIRST_GROUP = 100_001  # clear of the numbers in Sudachi's own dictionary


def write_two_columns(path: Path, entries: list[Entry]) -> LeftOut:
    """Each term and its preferred translation, within the rules of both OmegaT and DeepL."""
    lines, size, left_out = [], 0, []
    for term, (best, *others) in by_term(entries).items():
        line = f"{term}\t{best.candidate}\n"
        if term.startswith("#"):
            left_out.append((term, best.candidate, "starts with #, a comment to OmegaT"))
        elif max(len(term.encode()), len(best.candidate.encode())) > DEEPL_TERM_BYTES:
            left_out.append((term, best.candidate, f"is over DeepL's {DEEPL_TERM_BYTES:,} bytes"))
        elif (size := size + len(line.encode())) > DEEPL_FILE_BYTES:
            left_out.append((term, best.candidate, "the file is as large as DeepL takes"))
        else:
            lines.append(line)
        left_out += [(term, e.candidate, "the file takes one translation a term") for e in others]
    _write(path, lines)
    return left_out


def write_solr(path: Path, entries: list[Entry]) -> LeftOut:
    """A one-way rule for each term, `a => a, b, c`, so that b and c do not become synonyms."""

    def objection(word: str) -> str:
        # Lucene refuses the whole file for one word of which its analyser leaves nothing.
        kinds = map(unicodedata.category, _SIGN.sub("", word))
        return "is only symbols, which search engines refuse" if _SEARCHED.isdisjoint(kinds) else ""

    kept, left_out = sift(entries, objection)
    escaped = ([re.sub(r"\\|,|=>|^#", r"\\\g<0>", w) for w in words] for words in _groups(kept))
    _write(path, (f"{words[0]} => {', '.join(words)}\n" for words in escaped))
    return left_out


def write_sudachi(path: Path, entries: list[Entry]) -> LeftOut:
    """A group for each term. Only the term expands, so its synonyms do not reach each other."""
    # The format allows quoting, but its own dictionary builder splits at every comma.
    kept, left_out = sift(entries, lambda w: 'holds , or "' if "," in w or '"' in w else "")
    lines = []
    for group, words in enumerate(_groups(kept), _FIRST_GROUP):
        for number, word in enumerate(words, 1):
            flag = _BOTH_WAYS if number == 1 else _ONLY_REACHED
            lines.append(f"{group},1,{flag},{number},0,0,0,(),{word},,\n")
        lines.append("\n")
    _write(path, lines[:-1])
    return left_out


def _groups(entries: list[Entry]) -> Iterable[list[str]]:
    """Each term, followed by its synonyms."""
    for term, group in by_term(entries).items():
        yield list(dict.fromkeys([term, *(entry.candidate for entry in group)]))


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes("".join(lines).encode())
