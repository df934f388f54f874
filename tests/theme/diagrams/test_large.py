"""A large system is as usable as a small one."""

import pytest
import yaml
from playwright.sync_api import expect

from browser import DESKTOP, PHONE, axe_violations
from helpers import Repo, text_of
from theme.diagrams.drawings import (
    DRAWING,
    OPTIONS,
    VIEW,
    is_in_view,
    node,
    panned,
    press,
    settle,
    smallest_text,
    visit,
    width,
    write_large_system,
)


@pytest.fixture(scope="module")
def large(tmp_path_factory, serve):
    repo = write_large_system(Repo(tmp_path_factory.mktemp("large"))).configure(OPTIONS)
    repo.build()
    return serve(repo.site)


def test_a_map_of_100_components_and_628_connections(page, large):
    visit(page, large + "architecture/")

    assert page.locator(".rb-node").count() == 100
    assert page.locator(".edgeLabel").count() == page.locator(".rb-diagram__text li").count() == 552 + 76
    assert page.locator(VIEW).bounding_box()["height"] < 800
    assert smallest_text(page) >= 11
    page.locator(VIEW).focus()
    page.keyboard.press("Tab")
    node(page, "part-99").focus()
    assert is_in_view(page, node(page, "part-99"))
    press(page, "Fit")
    assert is_in_view(page, page.locator(DRAWING))


def test_a_flow_of_60_steps_keeps_its_step_and_participants_in_sight(page, large):
    visit(page, large + "architecture/flows/long/")
    assert page.locator(".rb-node").count() == 20
    assert smallest_text(page) >= 11

    press(page, "Previous step")

    expect(page.locator(".rb-diagram__status")).to_contain_text("60 of 60, part-19 → part-18")
    assert is_in_view(page, page.locator(".messageText").last)
    page.wait_for_function("document.querySelector('.rb-heads').style.translate")
    top = page.locator(VIEW).bounding_box()["y"]
    assert node(page, "part-19").bounding_box()["y"] == pytest.approx(top, abs=30)

    press(page, "Full screen")
    press(page, "Previous step")
    expect(page.locator("[aria-current=step]")).to_be_in_viewport()


@pytest.fixture(scope="module", params=[[], ["navigation.instant"]], ids=["plain", "instant"])
def ring(request, tmp_path_factory, serve):
    """Thirty components that each talk to the next, and a flow of twenty steps."""
    parts = {f"part-{n}": {"kind": "external", "talks_to": [f"part-{(n + 1) % 30}"]} for n in range(30)}
    steps = [{"from": f"part-{n % 3}", "to": f"part-{n % 3 + 1}", "label": f"do {n + 1}"} for n in range(20)]
    files = {"system.yaml": {"components": parts}, "flows/go.yaml": {"title": "Go", "steps": steps}}
    repo = Repo(tmp_path_factory.mktemp("ring"))
    repo.write({f".rebasely/architecture/{name}": yaml.safe_dump(each) for name, each in files.items()})
    repo.configure(theme={"features": request.param}, site_url=serve(repo.site)).build()
    return serve(repo.site)


def names(page, selector=".rb-node"):
    return sorted(page.locator(f"{selector} text:not(.rb-caption)").all_text_contents())


def test_a_component_is_found_centred_and_shown_with_only_its_neighbours(page, ring):
    visit(page, ring + "architecture/")
    near = ["part-11", "part-12", "part-13"]
    page.get_by_label("Find a component").press_sequentially("PART-12")
    assert names(page, ".rb-is-lit") == near
    assert smallest_text(page) >= 11 and is_in_view(page, node(page, "part-12"))
    assert axe_violations(page, ".rb-diagram") == []

    press(page, "Show only its neighbours")
    expect(page.locator(".rb-node")).to_have_count(3)
    assert names(page) == near
    page.get_by_label("Find a component").fill("part-20")
    expect(node(page, "part-21")).to_be_visible()
    press(page, "Show only its neighbours")
    expect(page.locator(".rb-node")).to_have_count(30)
    assert names(page, ".rb-is-found") == ["part-20"]
    page.get_by_label("Find a component").fill("nothing")
    expect(page.locator(".rb-diagram__status")).to_have_text("No such component")


def test_back_returns_to_the_same_place_in_a_map_and_a_link_does_not(page, ring):
    visit(page, ring + "architecture/")
    whole = width(page)
    page.get_by_label("Find a component").fill("part-25")
    press(page, "Zoom in")
    place = pytest.approx([width(page), *panned(page)], abs=2)
    node(page, "part-25").click()
    expect(page.locator("h1")).to_have_text("part-25")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Architecture")
    assert [width(settle(page)), *panned(page)] == place and names(page, ".rb-is-found") == ["part-25"]

    node(page, "part-25").click()
    expect(page.locator("h1")).to_have_text("part-25")
    page.get_by_role("link", name="System map").click()
    expect(page.locator("h1")).to_have_text("Architecture")
    assert width(settle(page)) == whole


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_step_its_entry_the_participants_and_the_controls_stay_in_view(new_page, ring, device):
    page = visit(new_page(**device), ring + "architecture/flows/go/")

    def expect_step(number):
        label = page.locator(".messageText", has_text=f"do {number}").first
        entry = page.locator("[aria-current=step]", has_text=f"do {number}")
        for each in (
            label,
            entry,
            node(page, f"part-{(number - 1) % 3}"),
            page.locator("[data-action=next]"),
        ):
            expect(each).to_be_in_viewport(ratio=0.7)

    for number in range(1, 19):
        press(page, "Next step")
        expect_step(number)
    for _ in range(2):
        press(page, "Full screen")
        expect_step(18)


def test_a_map_past_what_can_be_drawn_opens_on_its_views_and_table(repo):
    system = yaml.safe_dump({"components": {f"c{n}": {"kind": "external"} for n in range(501)}})
    repo.write(
        {
            ".rebasely/architecture/system.yaml": system,
            ".rebasely/architecture/views/v.yaml": "components: [c1]",
        }
    )
    assert "info[large-map]" in repo.build().output
    page = repo.page("architecture/").select_one(".rb-page")
    assert "it has 501 components, and at most 500 are drawn" in text_of(page.select_one(".rb-lead"))
    assert [each["id"] for each in page.select("h2")] == ["views", "components"] and not page.select(
        ".rb-diagram"
    )
    assert repo.page("architecture/views/v/").select(".rb-diagram")
