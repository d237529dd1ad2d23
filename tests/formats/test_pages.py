"""HTML and Markdown."""

import gzip

import pytest
from formats.corpus_files import lines, refusal, write

PAGE = """<!DOCTYPE html><html><head><title>Site</title><style>p {color: red}</style></head><body>
<header><a href="/">Acme</a></header><nav>Home</nav><div class="wide navheader">Up</div>
<ul><li><a href="#a">Contents</a><ul><li><a href="#b">Deeper</a></li></ul></li></ul>
<p><a href="/a">Products</a> | <a href="/b">About</a></p>
<div class="section" id="menu"><h2><a name="m">The menu</a></h2></div>
<p>A <b>mem</b>brane<!-- note --> holds
   the <a href="https://example.org/x">cell</a>, see https://example.org/a?b=c.</p>
<script>var cell;</script><pre>cell = 1</pre>
<dl><dt>Call <code>div()</code> first</dt><dd>Caf&eacute; &lt;b&gt;</dd></dl>
<table><caption>Sizes</caption><tr><th>Kind</th><td>Small</td></tr></table>
<ol><li>One<p>Two</p></li></ol><div hidden>Secret</div><footer>Copyright</footer></body></html>"""


@pytest.mark.parametrize("name", ["a.html", "A.HTM", "download", "page.txt"])
def test_a_page_gives_its_blocks_without_code_and_navigation(tmp_path, name):
    assert lines(write(tmp_path, PAGE, name)) == [
        *("The menu", "A membrane holds the cell, see ⋯.", "Call ⋯ first", "Café <b>"),
        *("Sizes", "Kind", "Small", "One", "Two"),
    ]


def test_only_the_main_element_is_read_if_there_is_one(tmp_path):
    page = "<div>Offers</div><main><header><h1>Title</h1></header><p>Text.</p></main><p>Links</p>"
    assert lines(write(tmp_path, page, "a.html")) == ["Title", "Text."]


@pytest.mark.parametrize("charset", ["Shift_JIS", "EUC-JP", "ISO-2022-JP", "UTF-8"])
@pytest.mark.parametrize("declared", [True, False])
def test_japanese_pages(tmp_path, charset, declared):
    head = f'<meta charset="{charset}">' * declared + "<script>var a = 1;</script>\n" * 300
    body = "<p><ruby>細<rp>(</rp><rt>さい</rt></ruby>胞のパッケ\n  ージはとても小さい。</p>"
    path = write(tmp_path, (head + body).encode(charset), "a.html")
    assert lines(path, language="ja") == ["細胞のパッケージはとても小さい。"]


def test_markdown(tmp_path):
    text = """---
title: Front matter
---
<div align="center">A <em>tag</em> first</div>

# The *cell* {#cell}

NOTE: A [link](https://example.org/cell "tip") and `code`
go on.[^1] ![picture](a.png) {{< ref "b.md" >}}

```ruby
div = 1
```

    indented code

| Kind | Size |
|---|---|
| Egg | Large |

[^1]: A note.
"""
    assert lines(write(tmp_path, text, "a.md")) == [
        *("A tag first", "The cell ⋯", "⋯ A link and ⋯ go on.[1] ⋯"),
        *("Kind", "Size", "Egg", "Large", "A note."),
    ]


def test_pages_past_a_limit_are_refused(tmp_path):
    assert "limit" in refusal(write(tmp_path, gzip.compress(b"<p>a" * 6_000_000), "a.html.gz"))
    assert "limit" in refusal(write(tmp_path, "<div>" * 5000 + "Deep", "a.html"))


def test_markdown_for_site_generators(tmp_path):
    blocks = ["+++\na = 1\n+++", "import A from 'a';", "$$\nx^2\n$$", "Set the <title> first."]
    blocks += ["{% highlight ruby %}\nputs div\n{% endhighlight %}", "The end."]
    assert lines(write(tmp_path, "\n\n".join(blocks), "a.mdx")) == ["Set the ⋯ first.", "The end."]
