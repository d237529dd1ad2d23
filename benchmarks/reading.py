"""Reading each kind of document, beside the bare extraction of its text by the usual library."""

import resource
import tarfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import polib
import pypdfium2
from lxml import etree, html
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook

from hubless.corpus.spool import reading_for
from hubless.formats.documents.readers import read_passages
from hubless.formats.source import Source

REPEATS = 3
MARKDOWN = MarkdownIt().enable("table")


def from_html(path: Path) -> object:
    return html.parse(path).getroot().text_content()


def from_markdown(path: Path) -> object:
    return MARKDOWN.render(path.read_text("utf-8"))


def from_pdf(path: Path) -> object:
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]


def from_word(path: Path) -> object:
    document = docx.Document(str(path))
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
    return [part.text for part in (*document.paragraphs, *cells)]


def from_workbook(path: Path) -> object:
    book = CalamineWorkbook.from_path(path)
    return [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]


def from_tmx(path: Path) -> object:
    texts = []
    for _, unit in etree.iterparse(path, tag="tu"):
        texts += ["".join(segment.itertext()) for segment in unit.iter("seg")]
        unit.clear()
    return texts


def from_gettext(path: Path) -> object:
    return [entry.msgstr for entry in polib.mofile(str(path))]


def ours(path: Path) -> object:
    return [*read_passages(Source(path, reading_for("ja")))]


CASES = {
    "HTML": ("**/ja/*.html", "lxml", from_html),
    "Markdown": ("**/*.md", "markdown-it-py", from_markdown),
    "TMX": ("**/*.tmx", "lxml", from_tmx),
    "PDF": ("documents/*.pdf", "pypdfium2", from_pdf),
    "Word": ("documents/*.docx", "python-docx", from_word),
    "Excel": ("termlists/*.xlsx", "calamine", from_workbook),
    "MO": ("memories/*.mo", "polib", from_gettext),
}


def compare(data: Path) -> Iterator[tuple[str, str, float, float]]:
    with TemporaryDirectory() as folder:
        unpack_jobs(data, Path(folder))
        for case, (pattern, peer, extract) in CASES.items():
            files = sorted((Path(folder) if "**" in pattern else data / "formats").glob(pattern))
            size = sum(file.stat().st_size for file in files) / 1e6
            seconds = best_seconds(extract, files), best_seconds(ours, files)
            yield f"{case}, {len(files)} files, {size:.1f} MB", peer, *seconds


def unpack_jobs(data: Path, folder: Path) -> None:
    for job in ("gimp", "rails"):
        for path in (data / "jobs" / job).glob("*.tar.*"):
            with tarfile.open(path) as archive:
                archive.extractall(folder / job, filter="data")
    memory = next((data / "jobs" / "memory").glob("*.tmx*"))
    (folder / "memory.tmx").write_bytes(b"".join(Source(memory).read_bytes()))


def best_seconds(extract: Callable[[Path], object], files: list[Path]) -> float:
    """CPU time, that of child processes included."""
    seconds = []
    for _ in range(REPEATS):
        started = cpu_time()
        for file in files:
            extract(file)
        seconds.append(cpu_time() - started)
    return min(seconds)


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime
