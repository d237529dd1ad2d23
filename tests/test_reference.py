"""The manual's reference and links stay in step with the project."""

import json
import re
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]


def key_rows(block, prefix=""):
    """A row of the reference for each key of the schema."""
    for key, rule in block["properties"].items():
        if "properties" in rule:
            yield from key_rows(rule, f"{prefix}{key}.")
        elif isinstance(rule.get("additionalProperties"), dict):
            yield from key_rows(rule["additionalProperties"], f"{prefix}{key}.NAME.")
        else:
            value = rule.get("default", "")
            shown = value if isinstance(value, str) else json.dumps(value)
            default = {"": "required", "null": "", "[]": ""}.get(shown, f"`{shown}`")
            choices = " or ".join(f"`{choice}`" for choice in rule.get("enum", []))
            meaning = f"{rule['description']} {choices and f'One of {choices}.'}".strip()
            yield f"| `{prefix}{key}` | {default} | {meaning} |"


def test_the_reference_lists_every_key_with_its_default():
    schema = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_bytes())
    lines = (ROOT / "config/README.md").read_text("utf-8").splitlines()
    assert [line for line in lines if re.match(r"\| `[\w.]+` \|", line)] == [*key_rows(schema)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
