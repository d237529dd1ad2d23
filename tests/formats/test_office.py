"""PDF, Word, PowerPoint, Excel and CSV."""

import csv
import io
import zipfile
import zlib

import docx
import openpyxl
import pptx
import pytest
from formats.corpus_files import documents, lines, read, refusal, write
from lxml import etree

from hubless.formats import capped

W = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
MC = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
BOX = "<txbxContent><p><r><t>In a box</t></r></p></txbxContent>"
ROWS = [
    ("id", "Title", "body"),
    ("1", "Cells", 'They grow; "fast",\n\nand die.'),
    ("2", "Genes", ""),
]


def pdf(*pages, trailer=""):
    """Pages of lines; a line that starts with $ is set in Courier."""
    fonts = "".join(
        f"/{name} <</Type /Font /Subtype /Type1 /BaseFont /{name}>>"
        for name in ("Helvetica", "Courier")
    )
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type /Catalog /Pages 2 0 R>>",
        f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>",
    ]
    for page in pages:
        shown = "".join(
            f"/{'Courier' if t[0] == '$' else 'Helvetica'} 10 Tf ({t}) ' " for t in page
        )
        stream = f"BT 12 TL 50 750 Td {shown}ET"
        objects.append(
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(objects) + 2} 0 R "
            f"/Resources <</Font <<{fonts}>>>>>>"
        )
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R {trailer}>>\n%%EOF"


def test_pdf_lines_are_rejoined_without_heads_contents_and_code(tmp_path):
    text = pdf(
        [
            "Cell Manual 1",
            "Membranes . . . . . . . . . 2",
            "Membranes",
            "Each cell of the body is held together by a thin mem-",
            "brane, which a number of very large and rather well-",
        ],
        [
            "Cell Manual 2",
            "known proteins cross, as is known so well to readers in",
            "Kyoto.",
            "$ grep cell",
        ],
        [],
        ["Cell Manual 4", "The end"],
    )
    path = write(tmp_path, text, "a.pdf")
    assert lines(path) == [
        "Membranes",
        "Each cell of the body is held together by a thin membrane, which a number of very large "
        "and rather well-known proteins cross, as is known so well to readers in Kyoto.",
        "The end",
    ]
    assert read(path)[1] == {"pages without text": 1}


def test_a_japanese_word_is_counted_where_it_crosses_a_line(shared_data):
    path = shared_data / "formats/documents/debian-reference.ja.pdf"
    text = "\n".join(lines(path, language="ja"))
    assert text.count("パッケージ") >= 850 and "/ 244" not in text


def test_word(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Page header"
    document.add_heading("Title")
    document.add_table(1, 2).rows[0].cells[1].text = "A cell"
    for content in [
        "<r><t>mem</t></r><del><r><delText>old</delText></r></del><ins><r><t>brane</t></r></ins>",
        "<r><ruby><rt><r><t>さい</t></r></rt><rubyBase><r><t>細</t></r></rubyBase></ruby><t>胞</t></r>",
        f"<r><t>Before</t><tab/></r><r><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></r>"
        "<r><t>after</t></r>",
    ]:
        document.element.body.append(etree.fromstring(f"<p {W} {MC}>{content}</p>"))
    for name in ("a.docx", "download"):
        document.save(tmp_path / name)
        assert lines(tmp_path / name) == [
            "Title",
            "A cell",
            "membrane",
            "細胞",
            "In a box",
            "Before after",
        ]


def test_powerpoint(tmp_path):
    deck = pptx.Presentation()
    for number in range(11):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = f"Slide {number}"
    slide.shapes.add_table(1, 1, 0, 0, 9, 9).table.cell(0, 0).text = "A cell"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Grouped"
    slide.notes_slide.notes_text_frame.text = "A note"
    deck.save(tmp_path / "a.pptx")
    expected = [*(f"Slide {number}" for number in range(11)), "A cell", "Grouped", "A note"]
    assert lines(tmp_path / "a.pptx") == expected


def test_a_workbook_gives_the_named_columns_or_else_all_cells(tmp_path):
    book = openpyxl.Workbook()
    for row in [("Tickets",), (), *ROWS]:
        book.active.append(row)
    book.save(path := tmp_path / "a.xlsx")
    assert documents(path, fields=["title"]) == [["Cells"], ["Genes"]]
    assert {"Tickets", "Cells", "and die."} < set(lines(path))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("above", [[], [("Tickets, as exported",), ()]])
def test_csv(tmp_path, delimiter, above):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([*above, *ROWS, ("", "", "")])
    path = write(tmp_path, text.getvalue().encode("utf-8-sig"), "a.csv")
    found = documents(path, fields=["title", "body"])
    assert found == [["Cells", 'They grow; "fast",', "and die."], ["Genes"]]
    assert read(path, fields=["title", "bdy"])[1] == {"files without `bdy`": 1}
    assert "`fields` to those of ['id', 'Title', 'body']" in refusal(path)


LOCK = (
    f"/Encrypt <</Filter /Standard /V 1 /R 2 /P -4 /O ({'o' * 32}) /U ({'u' * 32})>> /ID [(a) (a)]"
)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", pdf([], []), "scan"),
        ("a.pdf", pdf(["Text"], trailer=LOCK), "password"),
        ("a.pdf", "%PDF-1.4 cut", "damaged"),
        ("a.docx", b"PK\x03\x04 cut", "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("a.xlsx", b"PK\x03\x04 cut", "workbook"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "save it as docx"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, name, content, cause):
    assert cause in refusal(write(tmp_path, content, name))


def test_an_archive_past_the_limit_is_not_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(capped, "MOST_UNPACKED_MB", 1)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "no XML" * 200_000)
    assert "limit of 1 MB" in refusal(tmp_path / "a.docx")


def test_a_pdf_that_unpacks_past_the_memory_cap_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(capped, "MOST_MEMORY_MB", 50)
    packed = zlib.compress(b"BT /Helvetica 10 Tf (Text) Tj ET" + b" " * 200_000_000, 1)
    head, _, rest = pdf(["Text"]).encode().partition(b"<</Length")
    stream = b"<</Filter /FlateDecode /Length %d>>\nstream\n%b\n" % (len(packed), packed)
    path = write(tmp_path, head + stream + rest[rest.index(b"endstream") :], "a.pdf")
    assert "limit of 50 MB of memory" in refusal(path)
