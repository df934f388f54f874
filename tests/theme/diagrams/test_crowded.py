"""A crowded map opens grouped by folder, and without the imports that others imply."""

import pytest
import yaml
from playwright.sync_api import expect

from browser import PHONE, axe_violations
from helpers import Repo, text_of
from theme.diagrams.conftest import PALETTE
from theme.diagrams.drawings import FOLDER, contrast, node, press, settle, smallest_text, visit

LINES = "g.edge > path:not(.marker)"
BAR = ".rb-diagram__left-out"
ODD_FOLDER = '<img src=x onerror=f()> "end" n1'
LIBRARIES = [f"lib-{number}" for number in range(9)]


def system(*added):
    """Four apps import each of a chain of libraries' first two. Those of the second are implied."""

    def component(folder, name, *targets):
        talks_to = [{"to": target, "via": "sql" if target == "db" else "import"} for target in targets]
        return {"kind": "library", "owns": [f"{folder}/{name}/**"], "talks_to": talks_to}

    components = {name: component("apps", name, *LIBRARIES[:2]) for name in ("web", "cli", "mobile", "admin")}
    for name, following in zip(LIBRARIES, [*LIBRARIES[1:3], *["db"] * 7], strict=True):
        components[name] = component(ODD_FOLDER, name, following)
    components["web"]["talks_to"] += [{"to": target, "via": "import"} for target in added]
    text = yaml.safe_dump({"components": components | {"db": {"kind": "d1"}}}, sort_keys=False)
    return {f"{FOLDER}/system.yaml": text}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The code is absent. `mobile` must not import `lib-1`, and `web` has newly come to import `lib-2`."""
    repo = Repo(tmp_path_factory.mktemp("crowded")).write(system())
    repo.note("overview", '[The map](../../architecture/system.yaml "embed")')
    options = {"fail_on_error": False, "compare_to": "main", "forbid": [{"from": "mobile", "to": "lib-1"}]}
    repo.configure(options, theme={"palette": PALETTE}).commit()
    repo.write(system("lib-2")).build("--clean")
    return repo


@pytest.fixture(scope="module")
def site(built, serve):
    return serve(built.site)


def drawn(page):
    """Each line, by the names of its ends."""
    return page.locator(".rb-diagram").evaluate(
        """figure => [...figure.querySelectorAll("g.edge")].map(edge => edge.dataset.id.match(/n\\d+/g)
            .map(id => JSON.parse(figure.dataset.graph).nodes[id].name).join(" "))"""
    )


@pytest.mark.parametrize("device", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_it_is_grouped_says_what_it_left_out_and_shows_all_when_asked(new_page, site, device):
    page = visit(new_page(**device), site + "architecture/")

    assert page.locator(".cluster").all_text_contents() == ["apps/", f"{ODD_FOLDER}/"]
    box, inner = page.locator(".cluster rect").first.bounding_box(), node(page, "cli").bounding_box()
    assert 0 < inner["x"] - box["x"] < box["width"] and 0 < inner["y"] - box["y"] < box["height"]
    expect(page.locator(BAR)).to_contain_text("4 imports are left out")
    simplified = drawn(page)
    assert len(simplified) == 14 and "mobile lib-1" in simplified
    dashes = page.eval_on_selector_all(LINES, "lines => lines.map(l => getComputedStyle(l).strokeDasharray)")
    assert [dash == "none" for dash in dashes] == [line.endswith(" db") for line in simplified]
    assert page.locator(".rb-diagram__line").all_text_contents() == ["Import", "Call"]
    assert smallest_text(page) >= 11 and contrast(page, ".cluster text", ".cluster rect") > 4.5
    assert contrast(page, ".edge-pattern-dotted > path", ".cluster rect", "stroke") > 3
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    button = page.get_by_role("button", name="Show all connections")
    button.press("Enter")
    expect(page.locator(LINES)).to_have_count(18)
    assert set(drawn(page)) - set(simplified) == {"web lib-1", "web lib-2", "cli lib-1", "admin lib-1"}
    expect(page.locator(BAR)).to_contain_text("All 18 connections are shown")
    assert axe_violations(page, ".rb-diagram") == []
    page.keyboard.press("Space")
    expect(page.locator(LINES)).to_have_count(14)


def test_a_component_shows_all_its_neighbours_and_back_keeps_all_connections(page, site):
    visit(page, site + "architecture/").get_by_label("Find a component").fill("web")
    assert page.locator(".rb-node.rb-is-lit").count() == 4
    press(page, "Show only its neighbours")
    expect(page.locator(LINES)).to_have_count(3)
    expect(page.locator(f".cluster, {BAR}:visible")).to_have_count(0)
    press(page, "Show only its neighbours")
    press(page, "Show all connections")
    expect(page.locator(LINES)).to_have_count(18)

    node(page, "web").click()
    expect(page.locator("h1")).to_have_text("web")
    assert drawn(settle(page)) == ["web lib-0", "web lib-1", "web lib-2"]
    page.go_back()
    expect(page.locator(LINES)).to_have_count(18)


def test_a_changed_import_stays_and_keeps_its_mark_in_a_narrowed_map(page, site):
    def marked():
        colours = page.eval_on_selector_all(
            LINES, "lines => lines.map(line => getComputedStyle(line).stroke)"
        )
        return [
            line for line, colour in zip(drawn(page), colours, strict=True) if colour == "rgb(31, 157, 85)"
        ]

    visit(page, site + "changes/")
    expect(page.locator(BAR)).to_contain_text("3 imports are left out")
    assert marked() == ["web lib-2"]
    page.get_by_label("Find a component").fill("web")
    press(page, "Show only its neighbours")
    expect(page.locator(LINES)).to_have_count(3)
    assert marked() == ["web lib-2"]


def test_an_embedded_map_is_simplified_and_the_list_and_the_export_have_everything(built):
    assert built.page("kb/guides/overview/").select(BAR)
    listed = [text_of(item) for item in built.page("architecture/").select(".rb-diagram__text li")]
    assert len(listed) == 18 and "cli → lib-1 via import" in listed
    built.cli("export", "out")
    assert (built.root / "out/architecture/index.md").read_text("utf-8").count("-->|") == 18
