"""Run the workflow on large inputs, and print each rule's time and peak memory.

Usage: python -m benchmarks.scale {workflow,synonyms} DATA FOLDER
`workflow` is every target at ten times Kyoto's size; `synonyms` is that branch on 2 GB of text.
Real text is topped up with generated text, whose invented nouns make the vocabulary grow.
"""

import random
import re
import subprocess
import sys
from collections import defaultdict
from itertools import islice, product
from pathlib import Path

import yaml

from hubless.datasets.demo import Word, write_demo
from hubless.datasets.kyoto import DICTIONARY, extract_kyoto

# Generated documents, and invented nouns.
SIZES = {"workflow": (290_000, 130_000), "synonyms": (1_340_000, 200_000)}
LISTED_PAIRS = 3_000
# Rare in loanwords, so that MeCab finds no known word inside an invented one.
KATAKANA = "ザゾヌギゲペポボムヘユゴプズ"
ROMANISED = ["za", "zo", "nu", "gi", "ge", "pe", "po", "bo", "mu", "he", "yu", "go", "pu", "zu"]
SYLLABLES_A_NOUN = 5


def invented_nouns(number: int) -> list[Word]:
    english = map("".join, product(ROMANISED, repeat=SYLLABLES_A_NOUN))
    japanese = map("".join, product(KATAKANA, repeat=SYLLABLES_A_NOUN))
    return [Word("noun", *pair) for pair in islice(zip(english, japanese, strict=True), number)]


def prepare(kind: str, data: Path, folder: Path) -> None:
    names = ["kyoto-en", "kyoto-ja", "kyoto-all", "lexicon", "en", "ja", "dictionary", "pairs"]
    files = [folder / f"{name}.txt" for name in names]
    extract_kyoto(data / "kyoto" / "wiki_corpus_2.01.tar.gz", *files[:4])
    documents, nouns = SIZES[kind]
    write_demo(*files[4:], documents=documents, seed=0, more_words=invented_nouns(nouns))
    listed = random.Random(0).sample(files[6].read_bytes().splitlines(keepends=True), LISTED_PAIRS)
    files[6].write_bytes(DICTIONARY.read_bytes() + b"".join(listed))

    japanese = ["kyoto-all.txt", "ja.txt", str(data / "japanese" / "*.txt.xz")]
    pairs = str(data / "synonyms" / "jwn_synonyms.ver.1.0")
    config: dict = {
        "corpora": {"ja": {"language": "ja", "paths": japanese}},
        "synonyms": {"corpus": "ja", "pairs": pairs},
    }
    if kind == "workflow":
        config["corpora"]["en"] = {"language": "en", "paths": ["kyoto-en.txt", "en.txt"]}
        config["lexicon"] = {"source": "en", "target": "ja", "dictionary": "dictionary.txt"}
        config["lexicon"]["splits"] = 1  # more only repeat the same jobs
    else:
        config["synonyms"]["epochs"] = 1
    (folder / "config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")


def report(logs: Path) -> None:
    jobs = defaultdict(list)
    for log in sorted(logs.rglob("*.log"), key=lambda log: log.stat().st_mtime):
        if took := re.search(r"Took (\S+) CPU seconds and (\d+) MB", log.read_text("utf-8")):
            jobs[Path(log.relative_to(logs).parts[0]).stem].append([*map(float, took.groups())])
    print("| Rule | Jobs | CPU seconds, summed | Peak MB |\n|---|---|---|---|")
    for rule, rows in jobs.items():
        seconds, peaks = zip(*rows, strict=True)
        print(f"| `{rule}` | {len(rows)} | {sum(seconds):.0f} | {max(peaks):,.0f} |")


if __name__ == "__main__":
    kind, data, folder = sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "config.yaml").exists():
        prepare(kind, data, folder)
    hubless = Path(sys.executable).with_name("hubless")
    subprocess.run([hubless, "run", "--cores", "2"], cwd=folder, check=True)
    report(folder / "results" / "logs")
