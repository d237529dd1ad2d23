"""Self-contained HTML pages from the packages' `templates` folders."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hubless.formats.tables import StrPath

_TEMPLATES = Environment(
    loader=FileSystemLoader(sorted(Path(__file__).parents[1].glob("*/templates"))),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def render(template: str, path: StrPath, /, **values: object) -> None:
    """Write a page. Values stay text; inside a script, pass them through `tojson`."""
    page = _TEMPLATES.get_template(template).render(values)
    Path(path).write_text(page, encoding="utf-8", newline="")
