"""Lists keep the reader's place, and a note that no longer holds says so wherever it is met."""

import pytest
from playwright.sync_api import expect

from browser import PHONE
from helpers import Repo, text_of


@pytest.fixture(scope="module", params=[[], ["navigation.instant"]], ids=["plain", "instant"])
def site(request, tmp_path_factory, serve):
    repo = Repo(tmp_path_factory.mktemp("place")).write({"a.txt": "1"})
    for number, owner in enumerate([["delivery", "platform"], "Platform", "platform", "web"]):
        repo.note(
            f"c{number}",
            type="concept",
            owner=owner,
            describes=["a.txt"],
            title=f"{number} {'パス' if number else 'バス'}",
        )
    long = "Words.\n\n" * 40
    repo.note(
        "0001-old",
        f"{long}## Decision\n\n{long}",
        type="decision",
        status="superseded",
        superseded_by="0002-new",
    )
    repo.note("0002-new", "The new way.", type="decision")
    repo.note("0003-no", type="decision", status="rejected").note(
        "0004-gone", type="decision", status="deprecated"
    )
    repo.note(
        "g", "[[0001-old#decision]], [[0002-new]], [[0003-no]] and [gone](../decisions/0004-gone.md)."
    ).commit()
    repo.write({"a.txt": "2"}).commit()
    repo.configure(
        {"checks": {"stale": "info"}}, theme={"features": request.param}, site_url=serve(repo.site)
    ).build()
    repo.address = serve(repo.site)
    return repo


def rows(page):
    return [each[0] for each in page.locator("tbody td:first-child > a").all_text_contents()]


def test_a_note_is_listed_under_each_owner_whatever_the_letter_case(page, site):
    page.goto(site.address + "kb/concepts/")
    assert page.locator("[name=owner] option").all_text_contents() == ["Owner", "delivery", "platform", "web"]
    page.get_by_label("Owner").select_option("platform")
    assert rows(page) == ["0", "1", "2"]
    owners = site.page("kb/health/").select("h3[id^=owner]")
    assert [(text_of(e), len(e.find_next("ul").select("li"))) for e in owners] == [
        ("delivery", 1),
        ("platform", 3),
        ("web", 1),
    ]


def test_a_filter_is_in_the_address_and_comes_back(page, site):
    page.goto(site.address + "kb/concepts/")
    page.get_by_label("Owner").select_option("platform")
    page.get_by_label("Filter by text").fill("パス")
    assert rows(page) == ["1", "2"] and page.url.endswith("?owner=platform&text=%E3%83%91%E3%82%B9")
    page.locator("tbody a").first.click()
    expect(page.locator("h1")).to_have_text("1 パス")
    page.go_back()
    expect(page.get_by_label("Owner")).to_have_value("platform")
    assert rows(page) == ["1", "2"]
    page.get_by_role("button", name="Clear").last.click()
    assert rows(page) == ["0", "1", "2", "3"] and page.url.endswith("/concepts/")


def test_a_row_has_its_preview_when_the_first_link_to_it_is_filtered_out(page, site):
    page.goto(site.address + "kb/decisions/?status=accepted")
    page.locator("tbody a").hover()
    expect(page.locator(".rb-preview")).to_contain_text("The new way.")


def test_links_and_sections_say_in_words_that_a_decision_does_not_hold(new_page, site):
    page = new_page(**PHONE)
    page.goto(site.address + "kb/guides/g/")
    mark = "each => getComputedStyle(each, '::after').content"
    links = page.locator(".rb-body a")
    assert [each.evaluate(mark) for each in links.all()] == [
        '"superseded"',
        "none",
        '"rejected"',
        '"deprecated"',
    ]
    links.first.tap()
    expect(page.locator("#decision")).to_be_in_viewport()
    assert page.locator("#decision").evaluate(mark) == '"superseded"'
