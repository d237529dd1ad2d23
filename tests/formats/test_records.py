"""MediaWiki dumps, PubMed XML and JSON lines."""

import bz2
import json

import pytest
from formats.corpus_files import documents, read, refusal, write

from hubless.formats import source, xml_records
from hubless.formats.documents.pubmed import read_citations


def page(title, *texts, extra=""):
    revisions = "".join(f"<revision><text>{text}</text></revision>" for text in texts)
    return f"<page><title>{title}</title>{extra}{revisions}</page>\n"


def dump(*pages):
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/"><siteinfo><namespaces>'
        '<namespace key="0"/><namespace key="3">利用者‐会話</namespace></namespaces></siteinfo>\n'
        f"{''.join(pages)}</mediawiki>\n"
    )


def citation(date, title, abstract=""):
    return (
        f"<MedlineCitation><DateCreated><Year>1999</Year></DateCreated><Article><Journal>"
        f"<JournalIssue><PubDate>{date}</PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle><Abstract>{abstract}</Abstract></Article>"
        "<OtherAbstract><AbstractText>Autre.</AbstractText></OtherAbstract></MedlineCitation>\n"
    )


CITATIONS = [
    citation(
        "<Year>2006</Year>",
        "CO<sub>2</sub> in <i>E. coli</i>.",
        '<AbstractText Label="AIM">One\n  two.</AbstractText><AbstractText/>'
        "<AbstractText>Three.(ABSTRACT TRUNCATED AT 250 WORDS)</AbstractText>",
    ),
    citation("<MedlineDate>Winter 2005-2006</MedlineDate>", "[A [3H] label]."),
    citation("", "[3H] and [14C]."),
    citation("<Year>2006</Year>", "[Not Available]."),
]
OLD_ROOT = f"<MedlineCitationSet>{''.join(CITATIONS)}</MedlineCitationSet>"
NEW_ROOT = "<PubmedArticleSet>{}</PubmedArticleSet>".format(
    "".join(f"<PubmedArticle>{text}<PubmedData/></PubmedArticle>" for text in CITATIONS)
)


def test_only_articles_are_read(tmp_path):
    text = dump(
        page("Halo 5: Guardians", "A &lt;b&gt;game."),
        page("利用者‐会話:X", "Talk."),
        page("Old", "#転送 [[New]]"),
        page("Older", "x", extra='<ns>0</ns><redirect title="New"/>'),
        page("Anything", "Help.", extra="<ns>12</ns>"),
        page("Help: A Film", "Draft.", "Final.", extra="<ns>0</ns>"),
        page("Empty", ""),
    )
    passages, skipped = read(write(tmp_path, text), "mediawiki")
    assert [(passage.text, passage.line) for passage in passages] == [
        ("A <b>game.", 2),
        ("Final.", 7),
    ]
    assert skipped == {"pages that are not articles": 2, "redirects": 2, "pages without text": 1}


def test_a_dump_in_parts_and_streams(tmp_path):
    data = dump(page("A", "One."), page("B", "Two.")).encode()
    streams = b"".join(bz2.compress(data[at : at + 150]) for at in range(0, len(data), 150))
    parts = [write(tmp_path, streams, "1.bz2"), write(tmp_path, dump(page("C", "Three.")), "2.xml")]
    assert documents(parts, "mediawiki") == [["One."], ["Two."], ["Three."]]


def test_wikiextractor_output(tmp_path):
    text = '<doc id="1" url="u" title="Help:X">\nHelp:X\n\nNo.\n</doc>\n'
    text += '<doc id="2" url="u" title="A & B">\nA & B\n\nOne < two.\n\nThree.\n</doc>\n'
    assert documents(write(tmp_path, text), "mediawiki") == [["One < two.", "Three."]]
    assert "truncated" in refusal(write(tmp_path, text[:-8]), "mediawiki")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (dump(page("A", "One."))[:-13], "truncated"),
        (dump(page("A", "One & two.")), "damaged"),
        (dump(page("A", "One&nbsp;two.")), "'nbsp' not defined, line 2"),
        (dump(page("A", "One.")) * 2, "damaged"),
        pytest.param(dump("<a>" * 300), "limit", id="deep"),
        ("", "empty"),
        ("Plain text.", "remove `format`"),
        ("<html><body>503</body></html>", "error page"),
        (OLD_ROOT, "format: pubmed"),
        ('<!DOCTYPE mediawiki [<!ENTITY a "aa">]>' + dump(page("A", "&a;")), "entities"),
    ],
)
def test_bad_dumps_are_refused(tmp_path, text, cause):
    assert cause in refusal(write(tmp_path, text), "mediawiki")


def test_a_dtd_is_never_loaded(tmp_path):
    dtd = write(tmp_path, "not a DTD <<<", "broken.dtd")
    path = write(tmp_path, f'<!DOCTYPE MedlineCitationSet SYSTEM "{dtd}">{OLD_ROOT}')
    assert len(list(read_citations(path))) == 4


def test_records_past_the_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "CHUNK_BYTES", 500)
    monkeypatch.setattr(source, "LONGEST_RECORD", 2000)
    monkeypatch.setattr(xml_records, "LONGEST_RECORD", 2000)
    assert len(documents(write(tmp_path, dump(*[page("A", "One.")] * 99)), "mediawiki")) == 99
    assert "limit" in refusal(write(tmp_path, dump(page("A", "x" * 3000))), "mediawiki")
    assert "limit" in refusal(write(tmp_path, json.dumps({"text": "x" * 3000})), "jsonl")


@pytest.mark.parametrize("text", [OLD_ROOT, NEW_ROOT], ids=["old", "new"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_citations(tmp_path, text, encoding):
    declared = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>\n{text}'
    assert list(read_citations(write(tmp_path, declared.encode(encoding)))) == [
        (2006, ["CO2 in E. coli.", "One two.", "Three."]),
        (2005, ["A [3H] label."]),
        (None, ["[3H] and [14C]."]),
        (2006, []),
    ]


def test_the_year_filter_counts_what_it_drops(tmp_path):
    passages, skipped = read(write(tmp_path, NEW_ROOT), "pubmed", years=[2006])
    assert [passage.text for passage in passages] == ["CO2 in E. coli.\nOne two.\nThree."]
    assert skipped == {
        "citations of other years": 1,
        "citations without a year": 1,
        "citations without text": 1,
    }


def test_json_lines(tmp_path):
    records = [
        {"index": {"_id": 1}},
        {"text": "One.\r\n\r\nT\0wo\ud800.", "wiki": "enwiki", "namespace": 0},
        {"text": "Talk.", "wiki": "enwiki", "namespace": 1},
        {"text": None},
        {"title": "No text"},
        {"text": "Three."},
    ]
    path = write(tmp_path, "\n\n".join(map(json.dumps, records)))
    assert documents(path, "jsonl") == [["One.", "Two."], ["Three."]]
    assert read(path, "jsonl")[1] == {
        "control characters": 2,
        "pages that are not articles": 1,
        "records without text": 2,
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"text": "a"}\n{"text": "b', "line 2: not valid JSON"),
        ('{"body": "a"}\n', "['body']"),
        ('{"text": ["a"]}', "one string"),
        ('"a"', "not a JSON object"),
        ('{\n  "text": "a"\n}', "an object a line"),
        pytest.param('{"text": ' + "[" * 100_000, "not valid JSON", id="deep"),
    ],
)
def test_bad_json_lines_are_refused(tmp_path, text, cause):
    assert cause in refusal(write(tmp_path, text), "jsonl")


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_fields_of_json_lines_survive_any_chunking(tmp_path, monkeypatch, size):
    monkeypatch.setattr(source, "CHUNK_BYTES", size)
    records = [{"body": '猫"{}', "title": "犬"}, {"title": 7, "body": "<p><b>鳥</b>&nbsp;</p>"}]
    path = write(tmp_path, "\n".join(json.dumps(r, ensure_ascii=False) for r in records), "a.jsonl")
    assert documents(path, fields=["title", "body"]) == [["犬", '猫"{}'], ["鳥"]]


def test_real_files(shared_data):
    folder = shared_data / "formats"
    assert len(list(read_citations(folder / "pubmed/medline16n0902.xml.gz"))) == 604
    interrupted = folder / "mediawiki/jawiki-2019-interrupted-download.xml.bz2"
    assert "truncated" in refusal(interrupted, "mediawiki")
