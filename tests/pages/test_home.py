"""The first page of a base, and the site's root where that is a copy of it."""

import pytest

from browser import DESKTOP, PHONE, axe_violations
from helpers import Repo, text_of

SYSTEM = ".rebasely/architecture/system.yaml"
COMPONENTS = (
    "components: {api: {kind: container, talks_to: [{to: bank, via: https}]}, bank: {kind: external}}"
)
INDEX = "# Start here\n\nWelcome.\n\n## Decisions\n\n- [[0001-a]]\n\n## guides:\n\n- [[setup]]\n"
DESCRIPTION = "Keeps <b>bookmarks</b> &amp; notes."


def headings(page):
    return [text_of(heading) for heading in page.select(".rb-page :is(h1, h2, h3)")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("home"))
    repo.write({SYSTEM: COMPONENTS, ".rebasely/kb/index.md": INDEX, "a.ts": "1"})
    repo.note("0001-a", type="decision").note("0002-b", type="decision").note("setup", "See [[nowhere]].")
    repo.note("storage", type="concept", describes=["a.ts"]).commit()
    repo.write({"a.ts": "2"}).commit()
    palette = [
        {"media": "(prefers-color-scheme: light)", "scheme": "default"},
        {"media": "(prefers-color-scheme: dark)", "scheme": "slate"},
    ]
    repo.configure(
        {"fail_on_error": False},
        docs_dir=".rebasely",
        site_description=DESCRIPTION,
        theme={"palette": palette},
    )
    repo.build("--clean")
    return repo


@pytest.mark.parametrize("url", ["", "kb/"])
def test_it_says_what_the_project_is_and_what_needs_attention_and_repeats_no_heading(site, url):
    page = site.page(url)
    assert text_of(page.select_one("h1 + .rb-lead")) == "Keeps <b>bookmarks</b> & notes."
    assert [text_of(line) for line in page.select(".rb-banner--attention li")] == [
        "1 note may be out of date: Storage",
        "1 thing that the map lacks",
        "1 error from the checks",
    ]
    assert headings(page) == [
        *("Start here", "Decisions", "guides:", "Map of the system", "Concepts", "More in Decisions")
    ]
    assert [text_of(link) for link in page.select(".rb-notes li > a")] == ["Storage", "0002 b"]


@pytest.mark.parametrize(("scheme", "device"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "phone"])
def test_its_map_is_drawn_and_leads_to_a_component(site, serve, new_page, scheme, device):
    page = new_page(color_scheme=scheme, **device)
    page.goto(serve(site.site))
    page.wait_for_selector("[data-type=map][data-state=drawn]")
    assert axe_violations(page, ".rb-page") == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.locator(".rb-diagram__view a", has_text="bank").press("Enter")
    page.wait_for_url("**/architecture/components/bank/")


def test_it_repeats_neither_a_map_nor_a_description_that_the_index_has(repo):
    index = '# Shop\n\nIt sells socks. See [[setup]].\n\n[Map](../architecture/system.yaml "embed")\n'
    repo.write({SYSTEM: COMPONENTS, ".rebasely/kb/index.md": index}).note("setup").commit()
    repo.configure(site_description="It sells socks").build()
    page = repo.page("kb/").select_one(".rb-page")
    assert (len(page.select(".rb-diagram")), text_of(page).count("sells socks")) == (1, 1)
    assert not page.select(".rb-banner") and "The checks found" in text_of(page)


def test_unknown_freshness_is_no_all_clear(tmp_path):
    repo = Repo(tmp_path, git=False).write({"a.ts": ""}).note("storage", type="concept", describes=["a.ts"])
    repo.configure().build("--clean")
    assert "1 note of unknown freshness" in text_of(repo.page("kb/").select_one(".rb-banner--attention"))


def test_a_base_that_is_only_a_map(repo):
    repo.write({SYSTEM: COMPONENTS}).configure(docs_dir=".rebasely", site_description="A shop.").build()
    page = repo.page("").select_one(".rb-page")
    assert text_of(page.select_one(".rb-lead")) == "A shop." and "The checks found" in text_of(page)
    assert len(page.select(".rb-diagram")) == 1
