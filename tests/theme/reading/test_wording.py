"""Small things that must be quiet and true: quotes, links that can't be shown, and words in narrow columns."""

import pytest
from playwright.sync_api import expect

from crawl import dead_links
from helpers import Repo, text_of

SYSTEM = """
components:
  api:
    kind: container
    description: It has a description that goes on for long enough to squeeze the columns that stand beside it.
    owns: [src/a-folder-with-a-long-name/and-another-within-it/**, src/a-folder-with-a-long-name/and-more/**]
  rooms: {kind: external}
"""
HOME = """
# Home

See [the map](../.rebasely/architecture/system.yaml), [its start](../.rebasely/architecture/system.yaml#L1)
and [a function](../src/run.ts#run).

![[target#nope]]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """It has no forge."""
    repo = Repo(tmp_path_factory.mktemp("wording"))
    folders = ("and-another-within-it", "and-more")
    repo.write({f"src/a-folder-with-a-long-name/{folder}/a.ts": "" for folder in folders})
    repo.write({".rebasely/architecture/system.yaml": SYSTEM, "docs/index.md": HOME})
    repo.write({"src/run.ts": "export function run() {}\n"}).note("target")
    repo.note("source", "First. Read [the <other> note](target.md) twice. iOS differs.\n\n![[target#nope]]")
    repo.commit()
    repo.configure({"checks": {"missing-heading": "info"}}).build()
    return repo


def test_a_link_to_a_file_needs_no_forge(site):
    paragraph = site.page("").article.p
    assert [link["href"] for link in paragraph.select("a")] == ["architecture/"]
    assert text_of(paragraph).endswith("and a function (src/run.ts).")
    assert dead_links(site.site) == []


def test_an_embed_that_stays_a_link_has_no_stray_sign(site):
    assert "!" not in text_of(site.page("").article)
    assert "!" not in text_of(site.page("kb/guides/source/").select_one(".rb-body"))
    assert "![" not in (site.site / "kb/guides/source.md").read_text("utf-8")


def test_a_relative_link_is_bold_in_its_quote(site, serve, page):
    page.goto(serve(site.site) + "kb/guides/target/")
    quote = page.locator(".rb-backlinks li", has_text="Source").locator("p")
    expect(quote).to_have_text("Read the <other> note twice.")
    expect(quote.locator("b")).to_have_text("the <other> note")


def test_no_kind_is_broken_within_a_word(site, serve, page):
    count_lines = """kinds => kinds.map((kind) => {
        const range = new Range();
        range.selectNode(kind.lastChild);
        return range.getClientRects().length;
    })"""
    page.goto(serve(site.site) + "architecture/components/")
    for width in (1400, 1220, 800, 610, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator(".rb-table .rb-kind").evaluate_all(count_lines) == [1, 1]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
