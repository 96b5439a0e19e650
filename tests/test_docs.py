"""The manual's links lead somewhere, and the repository holds only the pictures that it shows."""

import json
import re
import subprocess
from urllib.parse import unquote, urlsplit

import pytest
from helpers import ROOT
from markdown_it import MarkdownIt

MOST_PICTURES = 15
PICTURE_SUFFIXES = {".gif", ".jpeg", ".jpg", ".pdf", ".png", ".svg"}

README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [
    README,
    *MANUAL,
    *sorted(ROOT.glob("examples/**/*.md")),
    *sorted(ROOT.glob("notebooks/*.ipynb")),
]


def parse(page):
    """Return the Markdown tokens of a page, or of a notebook's prose."""
    text = page.read_text(encoding="utf-8")
    if page.suffix == ".ipynb":
        cells = json.loads(text)["cells"]
        prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
        text = "\n\n".join(prose)
    return MarkdownIt("commonmark").enable("table").parse(text)


def local_links(page):
    """Yield the file and the anchor of each link or picture that stays in the repository."""
    for block in parse(page):
        for token in block.children or []:
            address = token.attrGet("href") or token.attrGet("src")
            if not address:
                continue
            parts = urlsplit(address)
            if parts.scheme:
                continue
            target = page.parent / unquote(parts.path) if parts.path else page
            yield target.resolve(), unquote(parts.fragment)


def anchors(page):
    """Return the anchor that GitHub gives to each heading of a page."""
    tokens = parse(page)
    found = set()
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            title = "".join(child.content for child in tokens[index + 1].children)
            found.add(re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-"))
    return found


def broken_links(page):
    broken = []
    for target, anchor in local_links(page):
        if not target.exists():
            broken.append(target.name)
        elif anchor and target.suffix == ".md" and anchor not in anchors(target):
            broken.append(f"{target.name}#{anchor}")
    return broken


@pytest.fixture(scope="module")
def committed_files():
    if not (ROOT / ".git").exists():
        pytest.skip("this copy of the sources is not a git checkout")
    listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    return [ROOT / name for name in listing.split("\0") if name]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_pictures_resolve(page):
    assert broken_links(page) == []


def test_broken_links_are_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The flow `arm`\n\n"
        "[good](#the-flow-arm), [bad](page.md#gone), ![bad](gone.svg), `[code](no-link.md)`\n\n"
        "| Page |\n|---|\n| [bad](gone.md) |\n"
    )
    assert broken_links(page) == ["page.md#gone", "gone.svg", "gone.md"]


def test_the_readme_links_to_every_page_of_the_manual():
    linked = {target for target, _anchor in local_links(README)}
    assert set(MANUAL) - linked == set()


def test_few_pictures_are_committed_and_the_docs_show_each(committed_files):
    pictures = {path for path in committed_files if path.suffix.lower() in PICTURE_SUFFIXES}
    shown = {target for page in PAGES for target, _anchor in local_links(page)}
    assert len(pictures) <= MOST_PICTURES
    assert pictures - shown == set()
    assert {path.parent for path in pictures} == {ROOT / "docs/images"}


def test_only_the_data_of_results_is_committed(committed_files):
    suffixes = {path.suffix for path in committed_files if path.is_relative_to(ROOT / "results")}
    assert suffixes == {".csv", ".json"}


def test_no_file_holds_the_markers_of_a_merge_conflict(committed_files):
    marker = re.compile(rb"^(<{7}|>{7}) ", re.MULTILINE)
    assert [path for path in committed_files if marker.search(path.read_bytes())] == []
