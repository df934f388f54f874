"""Every kind of page, for every kind of reader."""

import re

import pytest
from playwright.sync_api import expect

from browser import DESKTOP, PHONE, axe_violations

OURS = ".rb-page, .rb-aside"
NOTE = "kb/concepts/storage/"
TEXT_PAGES = [
    NOTE,
    "kb/decisions/0001-queue/",
    "kb/",
    "kb/concepts/",
    "kb/decisions/",
    "kb/health/",
    "kb/map/",
]
DRAWN_PAGES = ["kb/guides/drawn/", "architecture/views/money/", "architecture/components/api/"]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def boxes(page):
    return (page.locator(selector).bounding_box() for selector in (".rb-body", ".rb-backlinks"))


@pytest.mark.parametrize(
    ("theme", "scheme", "device", "urls"),
    [
        ("material", "light", DESKTOP, TEXT_PAGES),
        ("material", "dark", PHONE, [NOTE, "kb/decisions/", "kb/health/", "kb/map/", *DRAWN_PAGES]),
        ("mkdocs", "light", PHONE, [NOTE, "kb/decisions/"]),
        ("readthedocs", "light", PHONE, [NOTE, "kb/health/"]),
    ],
    ids=["light", "dark-phone", "mkdocs-phone", "readthedocs-phone"],
)
def test_pages_meet_wcag_and_fit_the_window(new_page, serve, themed, theme, scheme, device, urls):
    page = new_page(color_scheme=scheme, **device)
    for url in urls:
        page.goto(serve(themed(theme).site) + url)
        if url in DRAWN_PAGES or url == "kb/map/":
            page.wait_for_selector("[data-state=drawn]")
        assert (page.locator("body").get_attribute("data-md-color-scheme") == "slate") == (scheme == "dark")
        assert (url, axe_violations(page, OURS), scrolls_sideways(page)) == (url, [], False)


@pytest.mark.parametrize("theme", ["material", "mkdocs", "readthedocs"])
def test_backlinks_are_beside_the_text_or_after_it_even_without_scripts(new_page, serve, themed, theme):
    page = new_page(java_script_enabled=False)
    page.goto(serve(themed(theme).site) + NOTE)
    body, backlinks = boxes(page)
    assert backlinks["x"] >= body["x"] + body["width"]
    page.emulate_media(media="print")
    body, backlinks = boxes(page)
    assert backlinks["y"] >= body["y"] + body["height"]
    page.emulate_media(media="screen")
    page.set_viewport_size(PHONE["viewport"])
    body, backlinks = boxes(page)
    assert backlinks["y"] >= body["y"] + body["height"]
    assert not scrolls_sideways(page)
    for selector in (".rb-banner--stale", ".markdown-alert-warning", ".footnotes", ".rb-body table"):
        expect(page.locator(selector)).to_be_visible()
    expect(page.locator(".task-list-item").first).to_have_css("list-style-type", "none")


def test_instant_navigation_with_an_integrated_table_of_contents(page, serve, build_base):
    repo = build_base(serve=serve, theme={"features": ["navigation.instant", "toc.integrate"]})
    with page.expect_response("**/sitemap.xml"):
        page.goto(serve(repo.site) + NOTE)
    page.evaluate("window.isSameDocument = true")
    page.locator(".rb-body .rb-link").first.hover()
    expect(page.get_by_role("tooltip")).to_be_visible()
    page.locator(".rb-body .rb-link").first.click()
    expect(page.locator(".rb-backlinks li > a")).to_have_text(["Storage"])
    expect(page.get_by_role("tooltip")).to_have_count(0)
    body, backlinks = boxes(page)
    assert backlinks["x"] >= body["x"] + body["width"]
    page.get_by_role("link", name="Whole map").click()
    expect(page.locator(".rb-atlas__card b")).to_have_text("Accepting a réquest")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("intake/$"))
    page.locator(".rb-neighbours > div > a").click()
    expect(page.locator(".md-sidebar--primary").get_by_role("link", name="Chores")).to_be_visible()
    page.locator(".rb-body .rb-link--superseded").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("0001 Retry with pigeons")
    assert page.evaluate("window.isSameDocument")
