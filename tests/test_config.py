"""The config's checks and defaults."""

import copy
import re
from functools import reduce
from pathlib import Path

import pytest
import yaml

from hubless.cli import PRESETS, TEMPLATE
from hubless.config import check_config
from hubless.errors import InputError

ROOT = Path(__file__).parents[1]
SCHEMA = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_text("utf-8"))
CONFIG = {
    "corpora": {"a": {"language": "en", "paths": ["a/"]}, "b": {"language": "ja", "paths": ["b/"]}},
    "lexicon": {"source": "a", "target": "b", "dictionary": "terms.csv"},
    "synonyms": {"corpus": "b", "min_count": 5},
}


def checked(key, value):
    """The settings after one change; `...` deletes the key."""
    config = copy.deepcopy(CONFIG)
    *path, last = key.split(".")
    block = reduce(dict.get, path, config)
    block[last] = value
    if value is ...:
        del block[last]
    return check_config(config, SCHEMA)


@pytest.mark.parametrize("file", [ROOT / "config.yaml", *PRESETS.values(), TEMPLATE])
def test_the_shipped_configs_are_valid(file):
    assert check_config(yaml.safe_load(file.read_text("utf-8")), SCHEMA)["corpora"]


def test_defaults_are_filled_into_a_copy():
    before = copy.deepcopy((CONFIG, SCHEMA))
    settings = check_config(CONFIG, SCHEMA)
    assert [settings["lexicon"][key] for key in ("min_count", "window", "splits")] == [None, 4, 4]
    assert settings["lexicon"]["a_values"] == [n / 2 for n in range(13)]
    assert settings["corpora"]["a"]["format"] == "auto"
    settings["corpora"]["a"]["years"].append(2006)
    assert before == (CONFIG, SCHEMA)


@pytest.mark.parametrize(
    ("key", "given", "taken"),
    [
        ("corpora.a.paths", "a.txt", ["a.txt"]),
        ("corpora.a.language", "EN-us", "en"),
        ("corpora.b.language", "ja_JP", "ja"),
        ("corpora.b.encoding", "Windows-31J", "Windows-31J"),
        ("lexicon.window", 3.0, 3),
        ("lexicon.a_values", [2, 0.5, 2.0], [0.5, 2.0]),
        ("lexicon.a_values", [-0.0], [0.0]),
        ("lexicon", ..., None),
        ("lexicon.dictionary", ..., None),
        ("synonyms", None, None),
    ],
)
def test_values_are_tidied(key, given, taken):
    assert repr(reduce(dict.get, key.split("."), checked(key, given))) == repr(taken)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("lexicno", {}, "unknown key lexicno. Did you mean lexicon?"),
        ("corpora.a.Path", "x", "Did you mean corpora.a.paths?"),
        ("min_count", 3, "Did you mean lexicon.min_count or synonyms.min_count?"),
        ("lexicon.zzz", 3, "The keys there are source, target"),
        ("lexicon", {"sorce": "a"}, "Did you mean lexicon.source?"),
        ("lexicon.source", ..., "lexicon.source is missing. The corpus whose"),
        ("lexicon.window", "four", "lexicon.window must be a whole number, not 'four'."),
        ("lexicon.window", True, "lexicon.window must be a whole number"),
        ("lexicon.window", 0, "lexicon.window: 0 is less than the minimum of 1."),
        ("lexicon.a_values", [-1], "lexicon.a_values.0: -1 is less than"),
        ("lexicon.a_values", [float("nan")], "lexicon.a_values.0 must be a number, not nan."),
        ("lexicon.a_values", [], "lexicon.a_values"),
        ("lexicon.source", "c", "lexicon.source is 'c', which is not a name under corpora (a, b)"),
        ("lexicon.source", "b", "must be different corpora"),
        ("synonyms.corpus", "c", "synonyms.corpus is 'c'"),
        ("synonyms.max_count", 5, "synonyms.min_count must be below synonyms.max_count"),
        ("corpora.a/b", CONFIG["corpora"]["a"], "corpora cannot take 'a/b'"),
        ("corpora.a", None, "corpora.a must be a block of keys"),
        ("corpora.a.format", "txt", "corpora.a.format is 'txt', but must be one of auto, text"),
        ("corpora.a.format", "mecab", "format mecab takes ja"),
        ("corpora.a.language", "English", "corpora.a.language cannot take 'English'"),
        ("corpora.a.language", "fr", "Give other languages as conllu or tokens"),
        ("corpora.a.language", False, "must be text, not False. Put it in quotes."),
        ("corpora.a.encoding", "utf-9", "corpora.a.encoding: unknown `encoding` 'utf-9'"),
        ("corpora.a.encoding", "zip", "corpora.a.encoding: unknown `encoding` 'zip'"),
        ("corpora.a.years", [2006], "corpora.a.years works only with format pubmed"),
    ],
)
def test_a_mistake_is_named_in_one_line(key, value, message):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        checked(key, value)
    assert "\n" not in str(caught.value)


def test_corpora_are_enough_and_are_needed():
    assert check_config({"corpora": CONFIG["corpora"]}, SCHEMA)["lexicon"] is None
    with pytest.raises(InputError, match="nothing to do"):
        check_config({"corpora": {}}, SCHEMA)
