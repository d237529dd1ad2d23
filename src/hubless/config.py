"""Check a config against its schema, and fill in the defaults."""

import copy
import difflib
import math
import re
from collections.abc import Mapping
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from hubless.errors import InputError
from hubless.formats.source import find_codec

Settings = dict[str, Any]

TYPE_NAMES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a block of keys",
    "null": "nothing",
}
LANGUAGES_OF_FORMAT = {
    **dict.fromkeys(["auto", "text", "jsonl", "mediawiki", "pubmed"], ("en", "ja")),
    "mecab": ("ja",),
    "genia": ("en",),
}

# NaN would pass every minimum and maximum.
Validator = validators.extend(
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine(
        "number", lambda _, value: type(value) in (int, float) and not math.isnan(value)
    ),
)


def check_config(config: Mapping[str, Any], schema: Mapping[str, Any]) -> Settings:
    """A complete copy of the config. A branch that is left out is None."""
    errors = list(Validator(schema).iter_errors(config))
    if errors:
        # A misspelt key also leaves a required one missing; the misspelling is the cause.
        first = min(errors, key=lambda error: error.validator != "additionalProperties")
        raise InputError(f"Config: {_explain(first, schema)}")
    settings = {"corpora": {}, "lexicon": None, "synonyms": None} | _with_defaults(config, schema)
    for name, corpus in settings["corpora"].items():
        _check_corpus(f"corpora.{name}", corpus)
    _check_branches(settings)
    return settings


def _with_defaults(value: Any, schema: Mapping[str, Any]) -> Any:
    kinds = schema.get("type", "")
    if isinstance(value, str) and "array" in kinds:
        return [value]
    if isinstance(value, float) and "integer" in kinds:
        return int(value)
    if not isinstance(value, Mapping):
        return copy.copy(value)
    known = schema.get("properties", {})
    defaults = {key: rule["default"] for key, rule in known.items() if "default" in rule}
    return {
        key: _with_defaults(item, known.get(key) or schema["additionalProperties"])
        for key, item in {**defaults, **value}.items()
    }


def _explain(error: ValidationError, schema: Mapping[str, Any]) -> str:
    place = ".".join(map(str, error.absolute_path))
    prefix = place and f"{place}."
    value: Any = error.instance
    rule: Any = error.validator_value
    assert isinstance(error.schema, Mapping)
    if error.validator == "additionalProperties":
        known = list(error.schema["properties"])
        unknown = next(str(key) for key in value if key not in known)
        homes = [
            f"{name}.{unknown}"
            for name, block in schema["properties"].items()
            if unknown in block.get("properties", ())
        ]
        guesses = [prefix + key for key in difflib.get_close_matches(unknown.lower(), known, 1)]
        if nearest := homes or guesses:
            return f"unknown key {prefix}{unknown}. Did you mean {' or '.join(nearest)}?"
        return f"unknown key {prefix}{unknown}. The keys there are {', '.join(known)}."
    if error.validator == "required":
        missing = next(key for key in error.schema["required"] if key not in value)
        return f"{prefix}{missing} is missing. {error.schema['properties'][missing]['description']}"
    if error.validator == "type":
        kinds = [rule] if isinstance(rule, str) else error.schema["type"]
        wanted = " or ".join(TYPE_NAMES[kind] for kind in kinds)
        # YAML reads `no`, Norwegian's code, as false, and a folder named 2024 as a number.
        misread = "string" in kinds and isinstance(value, int | float)
        return f"{place} must be {wanted}, not {value!r}.{' Put it in quotes.' * misread}"
    if error.validator == "enum":
        return f"{place} is {value!r}, but must be one of {', '.join(error.schema['enum'])}."
    if error.validator == "pattern":
        remedy = error.schema.get("description", "Use letters, digits, _ and -.")
        return f"{place} cannot take {value!r}. {remedy}"
    return f"{place}: {error.message}."


def _check_corpus(place: str, corpus: Settings) -> None:
    language = corpus["language"] = re.split("[-_]", corpus["language"].lower())[0]
    allowed = LANGUAGES_OF_FORMAT.get(corpus["format"], (language,))
    if language not in allowed:
        raise InputError(
            f"Config: {place}.language is {language}, but format {corpus['format']} takes "
            f"{' or '.join(allowed)}. Give other languages as conllu or tokens."
        )
    try:
        find_codec(corpus["encoding"] or "utf-8")
    except InputError as error:
        raise InputError(f"Config: {place}.encoding: {error}.") from None
    if corpus["years"] and corpus["format"] != "pubmed":
        raise InputError(f"Config: {place}.years works only with format pubmed. Remove it.")


def _check_branches(settings: Settings) -> None:
    lexicon, synonyms, corpora = settings["lexicon"], settings["synonyms"], settings["corpora"]
    if not corpora:
        raise InputError("Config: there is nothing to do. Name your text under corpora.")
    for branch, key in [("lexicon", "source"), ("lexicon", "target"), ("synonyms", "corpus")]:
        if settings[branch] and settings[branch][key] not in corpora:
            raise InputError(
                f"Config: {branch}.{key} is {settings[branch][key]!r}, which is not a name under "
                f"corpora ({', '.join(corpora) or 'there are none'})."
            )
    if lexicon:
        if lexicon["source"] == lexicon["target"]:
            raise InputError("Config: lexicon.source and lexicon.target must be different corpora.")
        lexicon["a_values"] = sorted({abs(float(a)) for a in lexicon["a_values"]})
    if synonyms and (synonyms["min_count"] or 0) >= (synonyms["max_count"] or float("inf")):
        raise InputError("Config: synonyms.min_count must be below synonyms.max_count.")
