"""report.html in a real browser, which has no network."""

import json
import runpy
import shlex
from pathlib import Path

import pytest
from helpers import HOSTILE, ROOT, row, stored
from playwright.sync_api import expect, sync_playwright

from hqcdse.results.store import read_results

pytestmark = pytest.mark.slow

CORES = ROOT / "results/hqc-kem"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
ATTACK = '</script><img src=x onerror="window.attacked=1"><b>bold</b>'


@pytest.fixture
def open_report(need, cli):
    """Opens a folder's page. Any error of its scripts, and any request, fails the test."""
    problems = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=need("chromium").command[0], args=QUIET
        )

        def open_page(folder, width=1366):
            assert cli("report", folder, "-o", "page.html").exit_code == 0
            address = Path("page.html").resolve().as_uri()
            context = browser.new_context(viewport={"width": width, "height": 800}, offline=True)
            context.grant_permissions(["clipboard-read", "clipboard-write"])
            page = context.new_page()
            page.on("pageerror", problems.append)
            page.on(
                "request", lambda request: request.url == address or problems.append(request.url)
            )
            page.goto(address)
            return page

        yield open_page
        browser.close()
    assert problems == []


def column(page, heading):
    headings = page.locator(".explorer th").all_text_contents()
    return page.locator(
        f".explorer td:nth-child({headings.index(heading) + 1})"
    ).all_text_contents()


def point_at_first_mark(page):
    page.locator(".plot").scroll_into_view_if_needed()
    box = page.locator(".plot .scatterlayer .point").first.bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*centre)
    return centre


def test_filter_sort_and_choose_columns_and_axes(open_report):
    page = open_report(CORES)
    rows = read_results(CORES).rows
    wanted = sorted(each["cycles"] for each in rows if each["lut"] < 12_000 and each["level"] == 1)

    page.fill(".filter", "LUT < 12,000 and level = 1")
    expect(page.locator(".plot .scatterlayer .point")).to_have_count(len(wanted))
    page.locator(".explorer th").get_by_text("cycles", exact=True).click()
    assert column(page, "cycles") == [f"{cycles:,}" for cycles in wanted]

    page.click("summary")
    page.get_by_label("lut without shake", exact=True).check()
    assert all(column(page, "lut without shake"))
    page.select_option(".y", label="est. time (us)")
    expect(page.locator(".plot .ytitle")).to_have_text("est. time (us)")
    expect(page.locator(".plot .legend")).to_contain_text("estimated clock")

    page.fill(".filter", "lutz < 5")
    expect(page.locator(".problem")).to_contain_text("No column here is named lutz")


def test_a_point_shows_its_row_and_gives_a_command_that_generates_it(open_report, cli):
    page = open_report(CORES)
    first = read_results(CORES).rows[0]
    centre = point_at_first_mark(page)
    expect(page.locator("#tip")).to_contain_text(f"cycles: {first['cycles']:,}")
    page.mouse.click(*centre)
    page.click(".copy")
    expect(page.locator(".copy")).to_have_text("Copied")
    program, *arguments = shlex.split(page.evaluate("navigator.clipboard.readText()"))
    assert (program, cli(*arguments).exit_code) == ("hqcdse", 0)
    generated = json.loads(Path("hqc_kem/design.json").read_text())["parameters"]
    assert {name: first[name] for name in generated} == generated


@pytest.mark.parametrize("width", [390, 1366])
def test_the_page_leads_with_the_front_and_never_scrolls_sideways(open_report, width):
    page = open_report(CORES, width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    tops = [page.locator(part).first.bounding_box()["y"] for part in (".plot", ".best", "table")]
    assert max(tops[:2]) < tops[2]
    assert tops[0] < 400
    is_whole = "box => box.scrollHeight <= box.clientHeight"
    assert all(box.evaluate(is_whole) for box in page.locator(".scroll").all())


def test_users_text_stays_text(open_report, tmp_path):
    rows = [row(preset=ATTACK, task=ATTACK), row(9, 900, preset=HOSTILE, task=f"{HOSTILE}'")]
    page = open_report(stored(tmp_path / "r", *rows))
    assert column(page, "preset") == [ATTACK, HOSTILE]
    expect(page.locator(".plot .legend")).to_contain_text("<b>bold</b>")
    point_at_first_mark(page)
    expect(page.locator("#tip")).to_contain_text(ATTACK)
    page.locator(".explorer tbody tr").last.click()
    assert HOSTILE in shlex.split(page.text_content(".command code"))
    assert page.evaluate("window.attacked") is None
    assert page.locator("img").count() == 0


def test_ten_thousand_rows_are_shown_a_page_at_a_time(open_report, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    runpy.run_path(ROOT / "benchmarks/report_size.py")["write_made_up_results"](
        tmp_path / "r", row_count=10_000
    )
    page = open_report(tmp_path / "r")
    expect(page.locator(".count")).to_have_text("Rows 1 to 50 of 10,000")
    assert page.locator(".explorer tbody tr").count() == 50
    page.click(".next")
    expect(page.locator(".count")).to_have_text("Rows 51 to 100 of 10,000")
    page.check(".front-only")
    front = sum(each["pareto"] for each in read_results(tmp_path / "r").rows)
    expect(page.locator(".plot .scatterlayer .point")).to_have_count(front)
