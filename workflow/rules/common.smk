# The checked config, and the helpers that every stage uses.
import math
import os
import shlex
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import yaml

from hubless.config import check_config
from hubless.datasets import sources
from hubless.datasets.supplied import supplied_files
from hubless.datasets.urls import digest, hide_secrets
from hubless.errors import InputError
from hubless.formats.files import find_files, is_stray
from hubless.jobs import ERROR_MARK, causes, code_digest

# Snakemake pastes this path into shell commands, where a space in it would fail every job.
if Path(sys.executable).exists():
    sys.executable = shlex.quote(sys.executable)


@contextmanager
def plain_errors(key=""):
    """Stop with the message alone; Snakemake would wrap it in a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"{ERROR_MARK}{error}{key and f'. It is named by {key}.'}")


def read_yaml(path):
    return yaml.load(Path(path).read_bytes(), yaml.CSafeLoader)


def load_settings():
    """The user's config, laid over the demo's only if it names no corpora."""
    given = dict(config)
    if "corpora" not in given:
        demo = read_yaml(workflow.source_path("../../config.yaml"))
        for key, value in demo.items():
            own = given.get(key, value)
            given[key] = value | own if isinstance(own, dict) else own
    return check_config(given, read_yaml(workflow.source_path("../schemas/config.schema.yaml")))


# Snakemake hands the config to every job and report, and logs the command.
config.update(hide_secrets(config))
sys.argv[1:] = ["(URL hidden)" if "://" in argument else argument for argument in sys.argv[1:]]

with plain_errors():
    SETTINGS = load_settings()
    URLS = sources.download_urls(SETTINGS)

STARTED = time.time()
CORPORA, LEXICON, SYNONYMS = (SETTINGS[key] for key in ("corpora", "lexicon", "synonyms"))
DATASETS, ENCODER, SEED = SETTINGS["datasets"], SETTINGS["encoder"], SETTINGS["random_seed"]
RESULTS = Path(SETTINGS["results"]).expanduser().as_posix()
DOWNLOADS = Path(SETTINGS["downloads"]).expanduser().as_posix()
PAPER_MIN_COUNT = LEXICON and (LEXICON["min_count"] or 10)
SIDES = ["source", "target"]
VECTORS = f"{RESULTS}/synonyms/vectors.bin"
LOGS = f"{RESULTS}/logs"
INDEX = f"{RESULTS}/index.html"
ENVIRONMENT = "../../envs/hubless.yaml"
HAS_PAIRS = bool(SYNONYMS and SYNONYMS["pairs"])
HAS_DICTIONARY = bool(LEXICON and LEXICON["dictionary"])


wildcard_constraints:
    corpus=r"[\w-]+",
    shard=r"\d+",
    shards=r"\d+",
    split=r"\d+",
    side="source|target",


def code(script):
    return code_digest(workflow.source_path(f"../../scripts/{script}.py"))


def under(folder, *files):
    return [f"{RESULTS}/{folder}/{file}" for file in files]


# The papers' results.
SWEEP = under("lexicon", "sweep.tsv", "hubs.tsv", "sweep.svg", "hubs.svg")
EXPERIMENT_FILES = ["cosines.svg", "weights.svg", "extremes.tsv", "scripts.tsv", "confusion.tsv"]
EXPERIMENT_FILES += ["components.tsv", "controls.tsv"]
EXPERIMENTS = under("synonyms", "vectors.bin", "experiments.json")
EXPERIMENTS += under("synonyms/experiments", *EXPERIMENT_FILES)


def captioned(file, caption, category):
    return report(f"{RESULTS}/{file}", caption=f"../report/{caption}.rst", category=category)


def setting(key):
    """The value of a dotted key, such as corpora.papers.paths."""
    value = SETTINGS
    for part in key.split("."):
        value = value[part]
    return value


def named_by(key):
    """The sources that a key names, as a list."""
    value = setting(key) or []
    return [value] if isinstance(value, str) else value


def made_files(key):
    """The files that stand for a key's URLs and named data."""
    with plain_errors(key):
        return [f"{RESULTS}/data/{file}" for file in map(sources.made_file, named_by(key)) if file]


@cache
def own_files(key):
    """The user's files that a key names. A missing one stops the run before any job starts."""
    with plain_errors(key):
        own = [source for source in named_by(key) if not sources.made_file(source)]
        find = decision_files if key.endswith(".decisions") else find_files
        files = [file for source in own for file in find(source)]
        for file in filter(is_output, files):
            raise InputError(
                f"{file} is an output, which a run would overwrite. Copy it out of {RESULTS}, "
                "and name the copy"
            )
        return files


def decision_files(source):
    """Oldest first, since later files win. Before the first review, a folder holds none."""
    folder = Path(source).expanduser()
    if folder.is_dir() and not any(path.is_file() for path in folder.rglob("*")):
        return []
    files = [file for file in find_files(source) if file == folder or not is_stray(file)]
    # Where times are equal, as after a checkout, `decisions (1).json` follows `decisions.json`.
    return sorted(files, key=lambda file: (file.stat().st_mtime_ns, len(file.name)))


def is_output(file):
    folder, file = Path(RESULTS).resolve(), file.resolve()
    if not file.is_relative_to(folder) or file.is_relative_to(folder / "data"):
        return False
    name = f"{RESULTS}/{file.relative_to(folder).as_posix()}"
    return any(rule.is_producer(name) for rule in workflow.rules)


def place_of(download):
    return sources.place_of(download, URLS[download], DOWNLOADS)


@cache
def supplied(name):
    """Called while jobs are planned, so that missing data is reported before any download."""
    with plain_errors():
        return supplied_files(name, DOWNLOADS)


def files_of(key):
    """A rule's input for a key. A corpus's files, which may be thousands, are in `listing_of`."""
    # `local` keeps a module's prefix off the user's own files.
    return made_files(key) + [local(str(without_braces(file))) for file in own_files(key)]


def without_braces(file):
    """The file, or a link to it if Snakemake would take part of its name for a wildcard."""
    if "{" not in str(file):
        return file
    links = Path(RESULTS, "data", "links")
    way_back = Path(os.pardir, os.path.relpath(file.resolve(), links.resolve()))
    link = links / digest(ascii(way_back)) / file.name.replace("{", "(").replace("}", ")")
    if not link.is_symlink():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(way_back)
    return link


@cache
def stamp_of(*keys):
    return sources.stamp(file for key in keys for file in own_files(key))


def growing(base, per_mb=0):
    """A resource that follows the size of a job's input, and doubles at each retry."""

    def amount(wildcards, input, attempt):
        paths = [*map(Path, input)]
        files = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
        size = sum(file.stat().st_size for file in files if file.exists()) / 1e6
        return math.ceil((base + per_mb * size) * 2 ** (attempt - 1))

    return amount


def needs(branch, files):
    """The input of a target, which must find its branch in the config."""

    def checked(wildcards):
        if not SETTINGS[branch]:
            sys.exit(f"{ERROR_MARK}This target needs a `{branch}` block in the config.")
        return files

    return checked


def known_translations(wildcards):
    if not HAS_DICTIONARY:
        sys.exit(f"{ERROR_MARK}The experiments need known translations: set lexicon.dictionary.")
    return LEXICON["dictionary"]


def known_pairs(wildcards):
    if not SYNONYMS["pairs"]:
        sys.exit(f"{ERROR_MARK}The experiments need known synonyms: set synonyms.pairs.")
    return files_of("synonyms.pairs")


def encoded(catalogue):
    """The file of a catalogue's vectors, as a list; empty without an encoder."""
    return [f"{catalogue}.encoded.npy"] if ENCODER else []


def notice(*corpora):
    """What every page must say about generated text."""
    if any(path.startswith("demo:") for name in corpora for path in CORPORA[name]["paths"]):
        return "This text is generated for the demo. Nothing here is evidence of quality."
    return ""
