"""A large system is as usable as a small one."""

import pytest
from playwright.sync_api import expect

from helpers import Repo
from theme.diagrams.drawings import (
    DRAWING,
    OPTIONS,
    VIEW,
    is_in_view,
    node,
    press,
    smallest_text,
    visit,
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
    assert smallest_text(page) >= 11
    assert page.locator(VIEW).bounding_box()["height"] < 800
    assert is_in_view(page, node(page, "part-0"))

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
