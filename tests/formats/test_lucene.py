"""The Solr export in real Lucene, under the chains that the shipped settings describe."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import etree

from hubless.formats.exports import ANALYSER_FILES, Entry, write_analyser_settings, write_export

JARS = [
    jar
    for part in ("core", "analyzers-common", "analyzers-kuromoji")
    for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")
]
pytestmark = pytest.mark.skipif(
    not (JARS and shutil.which("javac")), reason="needs liblucene8-java and a JDK"
)

# Lucene's names for Elasticsearch's steps and options.
IN_LUCENE = {
    "kuromoji_tokenizer": "japanese",
    "discard_compound_token": "discardCompoundToken",
    "kuromoji_baseform": "japaneseBaseForm",
    "kuromoji_stemmer": "japaneseKatakanaStem",
    "cjk_width": "cjkWidth",
}
# A sentence for each word, and pairs that stop filters or kept compounds would refuse.
CASES = {
    "ja": (
        "昨日は{}について調べた。",
        [
            ("XSS", "クロスサイトスクリプティング"),
            ("関西国際空港", "関空"),
            ("DB", "データベース"),
            ("cache", "キャッシュ"),
            ("コンピューター", "電子計算機"),
            ("振る舞い", "挙動"),
            ("もの", "物体"),
            ("言う", "述べる"),
        ],
    ),
    "en": (
        "We read about {} today.",
        [
            ("TV", "television sets"),
            ("IT", "information technology"),
            ("bill of lading", "waybill"),
            ("shock, septic", "sepsis"),
            ("#tag", "a=>b"),
        ],
    ),
    "fr": ("Voici {} ici.", [("Vélo", "bicyclette"), ("pomme de terre", "patate")]),
}
UNSEARCHABLE = ["※", "++", "→", "①", "_", "（株））", "ﾞ"]


def elastic_chains(path):
    settings = json.loads(path.read_text())
    analysis, field = settings["settings"]["analysis"], settings["mappings"]["properties"]["text"]
    for chain, key in (("index", "analyzer"), ("query", "search_analyzer")):
        analyser = analysis["analyzer"][field[key]]
        for step in (analyser["tokenizer"], *analyser["filter"]):
            defined = analysis.get("tokenizer", {}) | analysis["filter"]
            options = dict(defined.get(step, {"type": step}))
            if options["type"] == "synonym_graph":
                assert options["lenient"] is False and step == analyser["filter"][-1]
                assert Path(options["synonyms_path"]).name == "solr.txt"
            words = [options.pop("type"), *(str(x) for pair in options.items() for x in pair)]
            yield [chain, *(IN_LUCENE.get(word, word) for word in words)]


def solr_chains(path):
    for analyser in etree.parse(path).iter("analyzer"):
        for step in analyser.iter("tokenizer", "filter"):
            options = dict(step.attrib)
            name = options.pop("class").removeprefix("solr.").removesuffix("Factory")
            name = name.removesuffix("Tokenizer").removesuffix("Filter").removesuffix("Token")
            if short := options.get("tokenizerFactory"):  # Solr's own loader finds the package
                package = "ja" if "Japanese" in short else "standard"
                full = f"org.apache.lucene.analysis.{package}"
                options["tokenizerFactory"] = short.replace("solr", full)
            yield [analyser.get("type"), name, *(x for pair in options.items() for x in pair)]


def prepare(folder, language, settings, documents, queries):
    """All that Search.java needs beside the folder's solr.txt."""
    write_analyser_settings(folder, language)
    chains = (solr_chains if settings.endswith(".xml") else elastic_chains)(folder / settings)
    files = {"chains.tsv": map("\t".join, chains), "documents.txt": documents}
    for name, lines in (files | {"queries.txt": queries}).items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")


def search(folders):
    source = Path(__file__).with_name("Search.java")
    command = ["java", "-XX:TieredStopAtLevel=1", "-cp", ":".join(map(str, JARS)), source, *folders]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_every_rule_loads_and_finds_documents_in_both_directions(tmp_path):
    folders = {}
    for language, (sentence, pairs) in CASES.items():
        words = [word for pair in pairs for word in pair]
        both_ways = [*pairs, *(pair[::-1] for pair in pairs)]
        both_ways += [(words[0], word) for word in UNSEARCHABLE]
        entries = [Entry(a, 1, b, 1.0) for a, b in both_ways]
        for settings in ANALYSER_FILES:
            folder = tmp_path / language / settings
            folder.mkdir(parents=True)
            left_out = write_export(
                "solr", folder / "solr.txt", entries, languages=[language] * 2, headers=[]
            )
            assert [word for _, word, _ in left_out] == UNSEARCHABLE
            prepare(folder, language, settings, map(sentence.format, words), words)
            folders[folder] = words

    process = search(folders)
    assert process.returncode == 0, process.stderr
    for folder, words in folders.items():
        lines = (folder / "found.tsv").read_text().splitlines()
        for number, line in zip(range(len(words)), lines, strict=True):
            for found in line.split("\t"):
                documents = {words[int(document)] for document in found.split()}
                assert documents == {words[number], words[number ^ 1]}, folder


def test_one_rule_that_the_export_leaves_out_would_fail_the_file(tmp_path):
    (tmp_path / "solr.txt").write_text("印 => 印, ※\n", "utf-8")
    prepare(tmp_path, "ja", "elasticsearch.json", [], [])
    assert "completely eliminated by analyzer" in search([tmp_path]).stderr
