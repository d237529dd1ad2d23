import os

import pytest

from hubless.datasets.urls import STAND_IN, hide_secrets, reveal


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.setattr(os, "environ", {})


@pytest.mark.parametrize(
    ("url", "rest"),
    [
        ("https://me:SECRET@host/a.txt", "host/a.txt"),
        ("HTTPS://SECRET@host:8080/a.txt", "host:8080/a.txt"),
        ("https://me@work.test:p@ss-SECRET@host/a@b.txt", "host/a@b.txt"),
        ("https://me:a/SECRET#?@host/a.txt", "host/a.txt"),
        ("https://host/2024/a.txt?token=SECRET&x=a@b", "host/2024/a.txt"),
        ("https://host/a.txt#SECRET", "host/a.txt"),
        ("https://host/s/SECRET0123456789ab/a.txt", "host/s/-/a.txt"),
        ("ftp://me:SECRET@host/a.txt", "host/a.txt"),
    ],
)
def test_a_stand_in_holds_no_secret_and_leads_back(url, rest):
    [hidden] = hide_secrets({"paths": [url], "seed": 1})["paths"]
    assert STAND_IN.sub("", hidden) == rest
    assert hide_secrets(hidden) == hidden
    assert reveal(hidden) == url


@pytest.mark.parametrize(
    "text",
    ["http://host:80/a@b.txt", "me@home/what?.txt", "https://host/mediawiki_content_current/"],
)
def test_other_text_is_unchanged(text):
    assert hide_secrets(text) == reveal(text) == text


def test_the_query_tells_files_apart_and_the_password_does_not():
    urls = ["https://me:a@host/x?id=1", "https://me:b@host/x?id=1", "https://me:a@host/x?id=2"]
    first, second, third = hide_secrets(urls)
    assert first == second != third


def test_a_file_under_a_listing_gets_its_login():
    assert (
        reveal(hide_secrets("https://me:a@host/wiki/") + "x.bz2") == "https://me:a@host/wiki/x.bz2"
    )
