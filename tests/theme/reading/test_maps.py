"""The map of notes, and the small map on each note."""

import re

import pytest
from playwright.sync_api import expect

from browser import PHONE, axe_violations
from helpers import text_of

CARD = ".rb-atlas__card b"
PIXELS = """(canvas, colour) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const found = [];
    for (let at = 0; at < data.length; at += 4)
        if (colour.every((value, index) => data[at + index] === value))
            found.push([(at / 4) % width / devicePixelRatio, at / 4 / width / devicePixelRatio]);
    return found;
}"""
BLUE, GREEN, ORANGE = [59, 130, 246], [31, 157, 85], [217, 103, 11]


def open_map(page, address):
    page.goto(address)
    page.wait_for_selector(".rb-atlas[data-state=drawn]")
    return page


def pixels(page, colour):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator("canvas").evaluate(PIXELS, colour)


def point_at(page, colour):
    found = pixels(page, colour)
    return dict(zip("xy", found[len(found) // 2], strict=True))


@pytest.fixture
def atlas(page, serve, small):
    return open_map(page, serve(small.site) + "kb/map/")


def test_neighbours_link_either_way_or_supersede_and_the_index_is_none(small):
    def neighbours(url):
        return [text_of(link) for link in small.page(url).select(".rb-neighbours > div > a")]

    assert neighbours("kb/concepts/storage/") == [
        "Accepting a réquest",
        'A <img src=x onerror=f()> & "b"',
        "0001 Retry with pigeons",
    ]
    assert neighbours("kb/decisions/0002-sweep/") == ["0003 Set an alarm", "0001 Retry with pigeons"]
    assert neighbours("kb/guides/drawn/") == []


def test_a_hub_shows_eight_neighbours_apart_and_loads_no_library(page, serve, crowded):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(serve(crowded.site) + "kb/concepts/hub/")
    expect(page.locator(".rb-neighbours")).to_contain_text("8 of 130")
    boxes = [each.bounding_box() for each in page.locator(".rb-neighbours > div span").all()]
    overlapping = [
        (a, b)
        for index, a in enumerate(boxes)
        for b in boxes[:index]
        if abs(a["x"] - b["x"]) < a["width"] and abs(a["y"] - b["y"]) < a["height"]
    ]
    assert (len(boxes), overlapping) == (8, [])
    assert [url for url in requests if "/vendor/" in url] == []


def test_types_have_colours_and_a_search_dims_the_rest(atlas):
    assert all(pixels(atlas, colour) for colour in (BLUE, GREEN, ORANGE))
    atlas.get_by_label("Find a note by text").fill("alarm")
    assert [bool(pixels(atlas, colour)) for colour in (BLUE, GREEN, ORANGE)] == [False, False, True]
    expect(atlas.locator("tbody tr:visible")).to_have_count(1)
    atlas.locator("canvas").hover(position=point_at(atlas, ORANGE))
    expect(atlas.locator(CARD)).to_have_text("0003 Set an alarm")
    atlas.mouse.down()
    atlas.mouse.up()
    expect(atlas).to_have_url(re.compile("0003-alarm/$"))


def test_dragging_pans_buttons_zoom_and_the_wheel_scrolls_the_page(atlas):
    canvas, start = atlas.locator("canvas"), point_at(atlas, ORANGE)
    canvas.hover(position=start)
    box = canvas.bounding_box()
    atlas.mouse.down()
    atlas.mouse.move(box["x"] + start["x"] - 30, box["y"] + start["y"], steps=3)
    atlas.mouse.up()
    atlas.mouse.move(0, 0)
    assert point_at(atlas, ORANGE)["x"] == pytest.approx(start["x"] - 30, abs=2)
    size = len(pixels(atlas, BLUE))
    atlas.get_by_role("button", name="Zoom out").click(click_count=4)
    assert len(pixels(atlas, BLUE)) < size
    atlas.get_by_role("button", name="Fit").click()
    assert point_at(atlas, ORANGE) == start
    canvas.hover()
    atlas.mouse.wheel(0, 200)
    atlas.wait_for_function("scrollY > 100")


def test_the_keyboard_finds_walks_and_opens(atlas):
    atlas.get_by_label("Find a note by text").fill("0002")
    atlas.keyboard.press("Enter")
    expect(atlas.locator("canvas")).to_be_focused()
    expect(atlas.locator(CARD)).to_have_text("0002 Sweep the table")
    atlas.locator(".rb-filter").get_by_text("Clear").click()
    atlas.locator("canvas").focus()
    seen = set()
    for key in ["Left"] * 7 + ["Right"] * 7 + ["Up"] * 7 + ["Down"] * 7:
        atlas.keyboard.press(f"Arrow{key}")
        seen.add(title := atlas.locator(CARD).text_content())
    assert len(seen) >= 4
    atlas.keyboard.press("Enter")
    expect(atlas.locator(".rb-page > h1")).to_have_text(title)


def test_a_first_tap_shows_a_note_and_a_second_opens_it(new_page, serve, small):
    page = open_map(new_page(**PHONE), serve(small.site) + "kb/map/")
    position = point_at(page, ORANGE)
    page.locator("canvas").tap(position=position)
    expect(page.locator(CARD)).to_have_text("0003 Set an alarm")
    page.locator("canvas").tap(position=position)
    expect(page).to_have_url(re.compile("0003-alarm/$"))


def test_a_note_leads_to_its_place_on_the_map(page, serve, crowded):
    page.goto(serve(crowded.site) + "kb/guides/note-120/")
    page.get_by_role("link", name="Whole map").click()
    expect(page.locator(CARD)).to_contain_text("Note 120 on")
    expect(page.locator(CARD)).to_be_in_viewport()


def test_the_table_says_what_the_map_shows(small):
    cells = small.page("kb/map/").select("#note-intake td")
    assert [text_of(cell) for cell in cells[1:]] == ["Concept", "Storage"]


def test_each_type_of_another_format_has_a_colour_of_its_own(page, serve, repo):
    types = ["concept", "gotcha", "playbook"]
    repo.write({f"mage/notes/{each}.md": f"---\ntype: {each}\n---\n# A {each}\n" for each in types})
    repo.configure({"bases": [{"root": ".", "name": "memory", "format": "mage"}]}).build("--clean")
    open_map(page, serve(repo.site) + "memory/kb/map/")
    dots = page.locator(".rb-atlas__legend .rb-dot")
    colours = dots.evaluate_all("dots => dots.map(dot => getComputedStyle(dot).backgroundColor)")
    assert len(set(colours)) == 3
    assert all(pixels(page, [int(each) for each in re.findall(r"\d+", colour)]) for colour in colours)
    page.goto(serve(repo.site) + "kb/")
    assert axe_violations(page, ".rb-page") == []
