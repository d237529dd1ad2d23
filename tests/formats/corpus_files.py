"""Shared by the tests of the corpus readers."""

from collections import Counter

import pytest

from hubless.corpus.spool import reading_for
from hubless.errors import InputError
from hubless.formats.documents.readers import read_passages
from hubless.formats.source import Source


def read(path, format="auto", language="en", **settings):
    skipped, reading = Counter(), reading_for(language, format=format, **settings)
    files = path if isinstance(path, list) else [path]
    passages = [p for file in files for p in read_passages(Source(file, reading, skipped))]
    return passages, skipped


def documents(path, *arguments, **settings):
    """Each document's lines."""
    found = []
    for passage in read(path, *arguments, **settings)[0]:
        if passage.opens_document:
            found.append([])
        found[-1] += passage.text.split("\n")
    return found


def lines(path, *arguments, **settings):
    return [line for document in documents(path, *arguments, **settings) for line in document]


def refusal(path, *arguments, **settings):
    """The error's message, which must be one line and name the file."""
    with pytest.raises(InputError) as error:
        read(path, *arguments, **settings)
    message = str(error.value)
    assert path.name in message and "\n" not in message
    return message


def write(folder, content, name="corpus.dat"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
