"""The second paper's tables, as files."""

from collections.abc import Mapping
from typing import Any

from hubless.formats.tables import StrPath, write_table


def shown_accuracy(figures: Mapping[str, Any]) -> str:
    if figures["accuracy"] is None:
        return "too few unconnected pairs"
    return f"{figures['accuracy']:.1f} ± {figures['spread']:.1f}"


def write_experiment_tables(results: Mapping[str, Any], paths: Mapping[str, StrPath]) -> None:
    truths = zip(["synonym", "random"], results["confusion"], strict=True)
    tables = {
        "extremes": [
            {"end": end, **pair} for end in ("highest", "lowest") for pair in results[end]
        ],
        "scripts": [row | {"scripts": " and ".join(row["scripts"])} for row in results["scripts"]],
        "confusion": [
            {"truth": truth, "called_synonym": yes, "called_random": no}
            for truth, (yes, no) in truths
        ],
        "components": results["components"],
        "controls": [{"control": name, **row} for name, row in results["controls"].items()],
    }
    for name, rows in tables.items():
        write_table(paths[name], [*rows[0]], ([*row.values()] for row in rows))
