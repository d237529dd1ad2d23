"""A tiny project with a given ranking: `from report.projects import Project`."""

import csv
from pathlib import Path

import numpy as np
import openpyxl

from hubless.corpus.build import build_store
from hubless.corpus.layout import Layout
from hubless.corpus.store import TokenStore
from hubless.formats import stored
from hubless.formats.suggestions import Suggestion
from hubless.formats.tables import read_table, write_table
from hubless.report.handover import hand_over
from hubless.report.product import Product
from hubless.report.review import write_review_page
from hubless.terms.catalogue import build_catalogue

TEXTS = {
    "en": ["Each cell divides in time.", "The gene is in a cell.", "We drink green tea."],
    "ja": ["細胞はやがて分裂する。", "遺伝子はセルの中にある。", "私たちは緑茶を飲む。"],
}
RANKED = [
    Suggestion("cell", 1, "細胞", 0.6, why="aligned in 1 sentence; similar contexts"),
    Suggestion("cell", 2, "セル", 0.3, why="sounds alike"),
    Suggestion("cell", 3, "分裂", 0.001),
    Suggestion("gene", 1, "遺伝子", 0.9),
    Suggestion("gene", 2, "因子", 0.05),
    Suggestion("DNA", 1, "核酸", 0.2),
    Suggestion("qwerty", 0, "", 0, "unanswered", "not in the corpus"),
]
TABLES = {"table": "table.tsv", "unanswered": "unanswered.tsv", "left_out": "left-out.tsv"}
TABLES |= {"disagreements": "disagreements.tsv", "summary": "summary.json", "xlsx": "out.xlsx"}


def build_corpora(folder):
    for language, lines in TEXTS.items():
        (folder / f"{language}.txt").write_text("\n\n".join(lines), "utf-8")
        build_store([folder / f"{language}.txt"], folder / language, language=language)
        store = TokenStore(folder / language)
        catalogue = build_catalogue(store, [], compounds="cleaned", min_count=1, nouns_only=True)
        stored.save(catalogue, folder / f"{language}-terms")
    return folder


def save(path, rows, delimiter="\t", encoding="utf-8-sig"):
    with Path(path).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


class Project:
    """With one language it makes synonyms, and `listed` is the text of a Solr file."""

    def __init__(self, corpora, folder):
        self.corpora, self.folder = corpora, folder

    def product(self, ranked=RANKED, decisions=(), listed=(), languages=("en", "ja"), **settings):
        self.folder.mkdir(exist_ok=True)
        write_table(self.folder / "ranked.tsv", Suggestion._fields, ranked)
        stores, word_list, aligned = [self.corpora / code for code in languages], [], []
        if len(languages) == 2:
            rows = [(*(*entry, "pair")[:3], n) for n, entry in enumerate(listed)]
            word_list = [self.folder / "coverage.tsv"]
            write_table(word_list[0], ["source", "target", "status", "row"], rows[::-1])
            edges = [Layout(store).segments for store in stores]
            aligned = [self.folder / "aligned.npy"]
            np.save(aligned[0], np.column_stack([e for s in edges for e in (s[:-1], s[1:])]))
        elif listed:
            word_list = [self.folder / "known.txt"]
            word_list[0].write_text(listed, "utf-8")
        return Product(
            ranked=self.folder / "ranked.tsv",
            stores=stores,
            catalogues=[self.corpora / f"{code}-terms" for code in languages],
            word_list=word_list,
            decisions=decisions,
            aligned=aligned,
            settings={"merge": False, "min_confidence": 0.5, "queries": None} | settings,
        )

    def export(self, *arguments, **changes):
        """The rows of the spreadsheet; all else is left in the folder."""
        outputs = {name: self.folder / file for name, file in TABLES.items()}
        headers = ["source", "rank", "target", "confidence"]
        hand_over(self.product(*arguments, **changes), outputs, headers)
        return [*openpyxl.load_workbook(outputs["xlsx"]).worksheets[0].values][1:]

    def pairs(self, *arguments, **changes):
        return [(row[0], row[2]) for row in self.export(*arguments, **changes)]

    def table(self, name="table"):
        return read_table(self.folder / TABLES[name])

    def page(self, *arguments, title="Glossary", notice="", measured=True, **changes):
        path, product = self.folder / "review.html", self.product(*arguments, **changes)
        write_review_page(path, product, title=title, notice=notice, measured=measured)
        return path
