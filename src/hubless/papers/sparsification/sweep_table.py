"""sweep.tsv and hubs.tsv, arranged for tables, figures and verdicts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple, Self

from hubless.formats.tables import StrPath, read_table

DERIVED_A = 2
METRICS = {"euclidean": "Euclidean distance", "cosine": "Cosine"}
FIGURES = {"mrr": "MRR", "skewness": "Skewness"}


class Method(NamedTuple):
    name: str
    order: str = ""
    a: float = 0

    @classmethod
    def of(cls, row: dict[str, str]) -> Self:
        return cls(row["method"], row["order"], float(row["a"] or 0))

    def __str__(self) -> str:
        return f"{self.name}, a = {self.a:g}, {self.order} first" if self.order else self.name


RAW, CENTERING = Method("raw"), Method("centering")


def sparsified(order: str, a: float = DERIVED_A) -> Method:
    return Method("sparsification", order, a)


def spread(values: Sequence[float]) -> float:
    return stdev(values) if len(values) > 1 else 0


def summary(values: Sequence[float], digits: int = 1) -> str:
    """The mean, with the standard deviation where there are several values."""
    if not values:
        return "–"
    return f"{fmean(values):z.{digits}f}" + f" ± {spread(values):.{digits}f}" * (len(values) > 1)


@dataclass(frozen=True)
class Sweep:
    by_split: dict[tuple[Method, str, str], list[float]]

    @classmethod
    def read(cls, path: StrPath) -> Self:
        by_split = defaultdict(list)
        for row in sorted(read_table(path), key=lambda row: int(row["split"])):
            for figure in FIGURES:
                by_split[Method.of(row), row["metric"], figure].append(float(row[figure]))
        return cls(dict(by_split))

    @property
    def a_values(self) -> list[float]:
        return sorted({method.a for method, _, _ in self.by_split if method.order})

    def values(self, method: Method, metric: str, figure: str) -> list[float]:
        """One for each split; none if the method was not run."""
        return self.by_split.get((method, metric, figure), [])

    def summary(self, method: Method, metric: str, figure: str) -> str:
        return summary(self.values(method, metric, figure), 1 if figure == "mrr" else 2)


def read_hubs(path: StrPath) -> dict[Method, list[tuple[str, int]]]:
    """The first split's worst hubs by Euclidean distance, which centering leaves as they are."""
    hubs = defaultdict(list)
    for row in read_table(path):
        if (row["split"], row["metric"]) == ("0", "euclidean") and Method.of(row) != CENTERING:
            hubs[Method.of(row)].append((row["hub"], int(row["retrieved"])))
    return dict(hubs)
