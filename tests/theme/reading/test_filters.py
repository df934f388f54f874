import pytest
from playwright.sync_api import expect

ROWS = ".rb-table tbody tr:visible"


def shown(page):
    return page.locator(ROWS).evaluate_all("rows => rows.map(row => row.dataset.id)")


@pytest.mark.parametrize(
    ("url", "cases"),
    [
        (
            "kb/concepts/",
            [
                ({"text": "REQUEST accepting"}, ["intake"]),
                ({"text": "intake"}, ["intake"]),
                ({"text": "<b>"}, ["storage"]),
                ({"owner": "platform"}, ["storage"]),
                ({"component": "api"}, ["intake"]),
                ({"freshness": "stale"}, ["storage"]),
                ({"freshness": "stale", "owner": "edge"}, []),
            ],
        ),
        (
            "kb/decisions/",
            [
                ({"status": "superseded"}, ["0001-queue", "0002-sweep"]),
                ({"status": "superseded", "text": "pigeons"}, ["0001-queue"]),
            ],
        ),
    ],
)
def test_filters_narrow_a_list_and_clear(page, serve, small, url, cases):
    page.goto(serve(small.site) + url)
    everything = shown(page)
    for choices, expected in cases:
        for name, value in choices.items():
            control = page.locator(f".rb-filter [name={name}]")
            control.fill(value) if name == "text" else control.select_option(value)
        assert shown(page) == expected, choices
        expect(page.locator(".rb-filter output")).to_have_text(f"{len(expected)} of {len(everything)}")
        page.locator(".rb-filter").get_by_text("Clear").click()
        assert shown(page) == everything


@pytest.mark.parametrize("query", ["freshness=stale", "owner=nobody", "tag=<b>x</b>"])
def test_a_value_that_no_row_has_matches_nothing(page, serve, small, query):
    page.goto(f"{serve(small.site)}kb/decisions/?{query}")
    name, _, value = query.partition("=")
    expect(page.locator(".rb-filter output")).to_have_text("0 of 3")
    expect(page.locator(f"[name={name}]:visible")).to_have_value(value)
    assert shown(page) == []
    page.locator(".rb-filter").get_by_text("Clear").press("Enter")
    assert len(shown(page)) == 3


def test_a_long_list_shows_a_part_but_filters_and_prints_it_all(page, serve, crowded):
    page.goto(serve(crowded.site) + "kb/guides/")
    assert len(shown(page)) == 100
    assert page.locator(".rb-filter select:visible").evaluate_all("all => all.map(m => m.name)") == ["owner"]
    page.get_by_label("Filter by text").fill("note-129")
    assert shown(page) == ["note-129"]
    page.get_by_label("Filter by text").fill("")
    page.get_by_role("button", name="Show more").click()
    assert len(shown(page)) == 130
    expect(page.locator(ROWS).nth(100).locator("a")).to_be_focused()
    page.get_by_label("Filter by text").fill("note")
    assert len(shown(page)) == 100
    page.pdf()
    assert len(shown(page)) == 130


def test_without_scripts_every_row_shows_and_no_control(new_page, serve, crowded):
    page = new_page(java_script_enabled=False)
    for url, count in [("kb/guides/", 130), ("kb/map/", 131)]:
        page.goto(serve(crowded.site) + url)
        expect(page.locator(ROWS)).to_have_count(count)
        expect(page.locator(".rb-list :is(form, button, canvas):visible")).to_have_count(0)


def test_lists_mark_stale_notes(small):
    for url in ("kb/", "kb/concepts/", "kb/map/"):
        marks = small.page(url).select(".rb-badge[data-kind=stale]")
        assert [mark.find_parent(["li", "tr"]).a.text for mark in marks] == ["Storage"]
