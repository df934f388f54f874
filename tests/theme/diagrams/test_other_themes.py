"""Diagrams inside the set-up that a site already has."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from browser import axe_violations
from mkdocs_rebasely._write import assets
from theme.diagrams.drawings import (
    DRAWING,
    GOOD_FENCE,
    OPTIONS,
    contrast,
    node,
    press,
    settle,
    smallest_text,
    visit,
    width,
    write_system,
)

MERMAID = assets.THEME / assets.library_address("mermaid")
INSTANT = {"features": ["navigation.instant", "navigation.instant.prefetch"]}


def test_instant_navigation_draws_once_on_each_visit_also_beside_mermaid2(page, repo, serve):
    own = {"docs/index.md": f"# Home\n\n{GOOD_FENCE}", "docs/own.js": MERMAID.read_bytes()}
    site = serve(repo.site)
    plugins = ["search", {"mermaid2": {"javascript": "own.js"}}, "rebasely"]
    write_system(repo).write(own).configure(OPTIONS, plugins=plugins, theme=INSTANT, site_url=site).build()
    assert not repo.page("architecture/").select(".mermaid, script[src*=own]")
    page.goto(site)
    expect(page.locator("div.mermaid > svg")).to_have_count(1, timeout=20_000)
    assert page.locator(".rb-diagram").count() == 0

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(site + "kb/guides/plain/", wait_until="networkidle")
    assert not [each for each in requests if "mermaid" in each]
    assert "mermaid" not in page.content().lower()
    page.evaluate("window.isSameDocument = true")

    def arrives_with(count):
        expect(page.locator(".rb-node")).to_have_count(count, timeout=20_000)
        assert page.locator(DRAWING).count() == 1

    page.locator(f'a[href="{site}architecture/"]').first.dispatch_event("click")
    arrives_with(9)
    press(page, "Full screen")
    node(page, "room").click()
    arrives_with(3)
    assert page.url == site + "architecture/components/room/"
    assert page.locator("dialog").count() == 0
    page.go_back()
    arrives_with(9)
    page.go_forward()
    arrives_with(3)

    assert page.evaluate("window.isSameDocument && !window.mermaid")
    assert len([each for each in requests if "mermaid" in each]) == 1


@pytest.mark.parametrize(
    ("theme", "plugin", "is_on_disk"),
    # The mkdocs theme throws without its search, and so does its search on disk.
    [("material", "offline", True), ("readthedocs", None, True), ("mkdocs", "search", False)],
)
def test_each_theme_draws_without_a_network(page, repo, serve, theme, plugin, is_on_disk):
    # Left to themselves, the themes fetch a highlighter and a polyfill from the web.
    write_system(repo).write({"docs/index.md": "# Home", "docs/iframe-worker.js": ""}).configure(
        OPTIONS,
        plugins=[*filter(None, [plugin]), "rebasely"],
        theme={"name": theme, "highlightjs": False},
        extra={"polyfills": ["iframe-worker.js"]},
        use_directory_urls=False,
    ).build()

    visit(page, (f"{repo.site.as_uri()}/" if is_on_disk else serve(repo.site)) + "architecture/flows/go.html")
    assert smallest_text(page) >= 11
    assert contrast(page, ".messageText", ".rb-diagram__frame") > 4.5
    assert axe_violations(page, ".rb-diagram") == []
    before = width(page)
    press(page, "Zoom in")
    assert width(page) > before
    node(page, "api").click()

    page.wait_for_url("**/architecture/components/api.html")
    assert settle(page).locator(".rb-node").count() == 5


def test_mermaid2_draws_ours_with_its_settings_and_our_library(page, repo, serve):
    site = serve(repo.site)
    plugins = [
        "search",
        {"mermaid2": {"arguments": {"themeVariables": {"lineColor": "#ff0000"}}}},
        "rebasely",
    ]
    options = OPTIONS | {"diagrams": "mermaid2"}
    write_system(repo).configure(options, plugins=plugins, theme=INSTANT, site_url=site).build()

    page.goto(site + "kb/guides/plain/", wait_until="networkidle")
    assert page.evaluate("!window.mermaid")
    page.locator(f'a[href="{site}architecture/"]').first.dispatch_event("click")
    expect(page.locator("div.mermaid .rb-node")).to_have_count(9, timeout=20_000)
    expect(page.locator(".edge path").first).to_have_css("stroke", "rgb(255, 0, 0)")
    node(page, "room").click()

    expect(page.locator("div.mermaid .rb-node")).to_have_count(3)
    assert page.locator(DRAWING).count() == 1
    assert page.locator("iframe").count() == 0


def test_a_library_that_the_install_lacks_comes_from_a_cdn_with_its_hash(monkeypatch, tmp_path):
    assert assets.missing_libraries() == []
    theme = shutil.copytree(assets.THEME, tmp_path / "theme", ignore=shutil.ignore_patterns("vendor"))
    monkeypatch.setattr(assets, "THEME", theme)
    pin = json.loads((theme / "libraries.json").read_text("utf-8"))["mermaid"]

    site = assets.site_assets()

    assert "mermaid" in assets.missing_libraries()
    assert list(site) == [assets.STYLESHEET, assets.SCRIPT]
    address = f"https://cdn.jsdelivr.net/npm/mermaid@{pin['version']}/{pin['file']}"
    assert json.dumps({"address": address, "integrity": pin["integrity"]}).encode() in site[assets.SCRIPT]
