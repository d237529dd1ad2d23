"""How a run ended: index.html, and the same in a few lines for the terminal."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hubless.config import Settings
from hubless.formats.pages import render
from hubless.formats.tables import read_json, read_table
from hubless.report.outputs import EDITED

PRODUCTS = {"lexicon": "Glossary", "synonyms": "Synonyms"}
# The method and candidates of the rows of evaluation.tsv that measure each product.
OWN_ROWS = {"lexicon": ("glossary_whole_list", "all"), "synonyms": ("synonyms", None)}
WARNINGS_IN_TERMINAL = 8
SEAL = b"<!-- As Hubless wrote it: "


class Accuracy(NamedTuple):
    """Percentages, over the held-out terms of all splits."""

    first: float
    top_ten: float
    answerable: float


class Overview:
    """The current outputs of a results folder; nothing else in it is read."""

    def __init__(
        self, folder: Path, settings: Settings, current: Iterable[str], warnings: Iterable[str] = ()
    ) -> None:
        self.folder, self.settings = folder, settings
        self.current = {Path(file).relative_to(folder).as_posix() for file in current}
        self.corpora = self._by_name(settings["corpora"], "corpora/{}/stats.json")
        self.summaries = self._by_name(PRODUCTS, "{}/summary.json")
        reports = [*self.corpora.values(), *self.summaries.values()]
        noted = [line for report in reports for line in report.get("warnings", [])]
        self.warnings = list(dict.fromkeys([*noted, *warnings]))

    def _by_name(self, names: Iterable[str], file: str) -> dict[str, Any]:
        return {name: found for name in names if (found := self.read(file.format(name), read_json))}

    def read(self, file: str, reader: Callable[[Path], Any] = read_table) -> Any:
        return reader(self.folder / file) if file in self.current else []

    def tally(self, file: str, column: str) -> Counter[str]:
        return Counter(row[column] for row in self.read(file))

    def accuracy(self, branch: str) -> Accuracy | None:
        rows = [row for row in self.read(f"{branch}/evaluation.tsv") if row["p1"]]
        rows = [row for row in rows if (row["method"], row.get("candidates")) == OWN_ROWS[branch]]
        if not (queries := sum(int(row["queries"]) for row in rows)):
            return None

        def mean(column: str) -> float:
            return sum(float(row[column]) * int(row["queries"]) for row in rows) / queries

        if branch == "synonyms":
            return Accuracy(mean("p1"), mean("p10"), mean("coverage"))
        answered = sum(int(row["answered"]) for row in rows)
        return Accuracy(mean("p1"), mean("p10"), 100 * answered / queries)

    def write(self, page: Path, notice: str, failures: Iterable[str] = ()) -> None:
        edited = (self.folder / EDITED).is_dir()
        render("overview.html", page, run=self, notice=notice, failures=failures, edited=edited)
        page.write_bytes(_sealed(page.read_bytes()))

    def lines(self) -> Iterator[str]:
        for name, stats in self.corpora.items():
            yield f"Read {name}: {stats['documents']:,} documents, {stats['tokens']:,} tokens."
        for branch, made in self.summaries.items():
            yield (
                f"{PRODUCTS[branch]}: answers for {made['answered']:,} of {made['terms']:,} terms; "
                f"{made['exported_pairs']:,} pairs exported to {self.folder / branch}."
            )
        if "paper/index.html" in self.current:
            yield f"The papers' experiments: {self.folder / 'paper/index.html'}"
        yield from (f"Warning: {line}" for line in self.warnings[:WARNINGS_IN_TERMINAL])
        if more := self.warnings[WARNINGS_IN_TERMINAL:]:
            yield f"The page has {len(more):,} more warnings."


def is_users_own(page: Path) -> bool:
    """Whether the user wrote or changed this index. Version 0.1 did not seal its pages."""
    if not page.exists():
        return False
    content = page.read_bytes()
    body, seal, _ = content.partition(SEAL)
    if seal:
        return content != _sealed(body)
    return b"<title>Hubless results</title>" not in body or not body.endswith(b"</html>\n")


def _sealed(body: bytes) -> bytes:
    return b"%s%s%s -->\n" % (body, SEAL, hashlib.sha256(body).hexdigest().encode())
