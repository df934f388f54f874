"""The map of notes, and the small map on each note."""

import random
import re

import pytest
from playwright.sync_api import expect

from browser import PHONE, axe_violations, swipe
from helpers import Repo, text_of
from theme.reading.conftest import THEMES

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
def note_map(page, serve, small):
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


def test_types_have_colours_and_a_search_dims_the_rest(note_map):
    assert all(pixels(note_map, colour) for colour in (BLUE, GREEN, ORANGE))
    note_map.get_by_label("Find a note by text").fill("alarm")
    assert [bool(pixels(note_map, colour)) for colour in (BLUE, GREEN, ORANGE)] == [False, False, True]
    expect(note_map.locator("tbody tr:visible")).to_have_count(1)
    note_map.locator("canvas").hover(position=point_at(note_map, ORANGE))
    expect(note_map.locator(CARD)).to_have_text("0003 Set an alarm")
    note_map.mouse.down()
    note_map.mouse.up()
    expect(note_map).to_have_url(re.compile("0003-alarm/$"))


def test_dragging_pans_buttons_zoom_and_the_wheel_scrolls_the_page(note_map):
    canvas, start = note_map.locator("canvas"), point_at(note_map, ORANGE)
    canvas.hover(position=start)
    box = canvas.bounding_box()
    note_map.mouse.down()
    note_map.mouse.move(box["x"] + start["x"] - 30, box["y"] + start["y"], steps=3)
    note_map.mouse.up()
    note_map.mouse.move(0, 0)
    assert point_at(note_map, ORANGE)["x"] == pytest.approx(start["x"] - 30, abs=2)
    size = len(pixels(note_map, BLUE))
    note_map.get_by_role("button", name="Zoom out").click(click_count=4)
    assert len(pixels(note_map, BLUE)) < size
    note_map.get_by_role("button", name="Fit").click()
    assert point_at(note_map, ORANGE) == start
    canvas.hover()
    note_map.mouse.wheel(0, 200)
    note_map.wait_for_function("scrollY > 100")


def test_the_keyboard_finds_walks_and_opens(note_map):
    note_map.get_by_label("Find a note by text").fill("0002")
    note_map.keyboard.press("Enter")
    expect(note_map.locator("canvas")).to_be_focused()
    expect(note_map.locator(CARD)).to_have_text("0002 Sweep the table")
    note_map.locator(".rb-filter").get_by_text("Clear").click()
    note_map.locator("canvas").focus()
    seen = set()
    for key in ["Left"] * 7 + ["Right"] * 7 + ["Up"] * 7 + ["Down"] * 7:
        note_map.keyboard.press(f"Arrow{key}")
        seen.add(title := note_map.locator(CARD).text_content())
    assert len(seen) >= 4
    note_map.keyboard.press("Enter")
    expect(note_map.locator(".rb-page > h1")).to_have_text(title)


def test_a_first_tap_shows_a_note_and_a_second_opens_it(new_page, serve, small):
    page = open_map(new_page(**PHONE), serve(small.site) + "kb/map/")
    position = point_at(page, ORANGE)
    page.locator("canvas").tap(position=position)
    expect(page.locator(CARD)).to_have_text("0003 Set an alarm")
    page.locator("canvas").tap(position=position)
    expect(page).to_have_url(re.compile("0003-alarm/$"))


def test_ctrl_and_the_wheel_zoom_about_the_pointer(note_map):
    start, size = point_at(note_map, ORANGE), len(pixels(note_map, ORANGE))
    note_map.locator("canvas").hover(position=start)
    note_map.keyboard.down("Control")
    for _ in range(4):
        note_map.mouse.wheel(0, 100)
    note_map.keyboard.up("Control")
    note_map.mouse.move(0, 0)
    assert len(pixels(note_map, ORANGE)) < size
    assert point_at(note_map, ORANGE) == pytest.approx(start, abs=12)
    assert note_map.evaluate("scrollY") == 0


def test_two_fingers_move_the_map_and_one_scrolls_the_page(new_page, serve, small):
    page = open_map(new_page(**PHONE), serve(small.site) + "kb/map/")
    box, size = page.locator("canvas").bounding_box(), len(pixels(page, ORANGE))
    x, y = box["x"] + box["width"] / 2, box["y"] + 150
    swipe(page, ((x - 90, y), (x - 30, y - 20)), ((x + 90, y), (x + 30, y - 20)))
    assert 0 < len(pixels(page, ORANGE)) < size
    assert page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
    place = point_at(page, ORANGE)
    swipe(page, ((x, y + 60), (x, y - 60)))
    page.wait_for_function("scrollY > 0")
    assert point_at(page, ORANGE) == place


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


@pytest.fixture(scope="module")
def vault(tmp_path_factory):
    """Too many notes to simulate: three types that link only among themselves, and three similar titles."""
    chance, repo = random.Random(1), Repo(tmp_path_factory.mktemp("vault"))
    types = ("concept", "guide", "decision")

    def write(id, type, title, text=""):
        # All in one folder and in turns, so that only their links can bring those of a type together.
        header = f"---\nid: {id}\ntype: {type}\nowner: us\n---\n"
        repo.write({f".rebasely/kb/guides/{id}.md": f"{header}# {title}\n\n{text}\n"})

    for number in range(1200):
        links = " ".join(f"[[n{chance.randrange(number % 3, 1200, 3)}]]" for _ in range(4))
        write(f"n{number}", types[number % 3], f"Note {number}", links)
    write("a-retry", "guide", "Retry policy for the mail", "About mail.")
    write("b-retry", "guide", "RETRY POLICY", "Loudly.")
    write("c-retry", "guide", "Retry policy")
    repo.configure({"fail_on_error": False}, theme=THEMES["material"]).build("--clean")
    return repo


@pytest.mark.parametrize("device", [{}, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_a_large_map_keeps_linked_notes_together_and_an_exact_title_is_found(new_page, serve, vault, device):
    page = open_map(new_page(**device), serve(vault.site) + "kb/map/")
    patches = [{(x // 12, y // 12) for x, y in pixels(page, colour)} for colour in (BLUE, GREEN, ORANGE)]
    assert all(patches) and sum(map(len, patches)) < 1.3 * len(set.union(*patches))

    # This note has no paragraph either.
    page.get_by_label("Find a note by text").fill("Retry policy")
    page.keyboard.press("Enter")
    expect(page.locator(CARD)).to_have_text("Retry policy")
    assert pixels(page, GREEN)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("c-retry/$"))
