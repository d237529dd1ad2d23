"""Self-contained HTML pages from the packages' `templates` folders."""

import os
import shlex
import shutil
import sys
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
_TEMPLATES.filters["number"] = "{:,.0f}".format
_TEMPLATES.tests["folder"] = os.path.isdir
# `make demo` installs the command in the working folder, and not on the user's PATH.
_COMMAND = os.path.relpath(shutil.which("hubless", path=Path(sys.prefix, "bin")) or os.pardir)
_TEMPLATES.globals["real_figures_command"] = (
    f"{'hubless' if _COMMAND.startswith(os.pardir) else shlex.quote(_COMMAND)} run "
    "--configfile config/kyoto.yaml --config results=results/kyoto"
)


def render(template: str, path: StrPath, /, **values: object) -> None:
    """Write a page. Values stay text; inside a script, pass them through `tojson`."""
    page = _TEMPLATES.get_template(template).render(values)
    Path(path).write_text(page, encoding="utf-8", newline="")
