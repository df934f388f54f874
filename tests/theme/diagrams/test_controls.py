"""What a reader does with a diagram."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from browser import PHONE, axe_violations, swipe
from theme.diagrams.drawings import DRAWING, VIEW, contrast, is_in_view, node, panned, press, visit, width

MAP = "architecture/"
FLOW = "architecture/flows/go/"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def lit(page):
    return sorted(page.locator(".rb-node.rb-is-lit text:not(.rb-caption)").all_text_contents())


def test_the_mouse_zooms_about_the_pointer_and_drags_without_following_a_link(page, site):
    visit(page, site + MAP)
    first, height = width(page), page.locator(VIEW).bounding_box()["height"]
    press(page, "Zoom in")
    press(page, "Zoom in")
    assert width(page) > first * 1.5

    node(page, "api").hover()
    x, y = centre(node(page, "api"))
    before = width(page)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.wait_for_function(f"document.querySelector('{DRAWING}').clientWidth > {before + 50}")
    assert centre(node(page, "api")) == pytest.approx((x, y), abs=3)

    page.mouse.down()
    page.mouse.move(x - 40, y - 30, steps=2)
    page.mouse.up()
    assert centre(node(page, "api")) == pytest.approx((x - 40, y - 30), abs=4)

    press(page, "Fit")
    assert is_in_view(page, page.locator(DRAWING))
    assert page.locator(VIEW).bounding_box()["height"] == pytest.approx(height, abs=1)
    assert page.url == site + MAP


def test_the_wheel_scrolls_the_page_even_over_a_zoomed_diagram(page, site):
    visit(page, site + MAP)
    for _ in range(3):
        press(page, "Zoom in")
    page.locator(VIEW).hover()
    before, top = (width(page), panned(page)), page.evaluate("scrollY")

    page.mouse.wheel(0, 120)

    page.wait_for_function(f"scrollY > {top}")
    assert (width(page), panned(page)) == before


def test_two_fingers_zoom_and_one_scrolls_the_page(new_page, site):
    page = visit(new_page(**PHONE), site + MAP)
    page.locator(VIEW).evaluate("view => view.scrollIntoView({block: 'center'})")
    x, y = centre(page.locator(VIEW))
    first = width(page)

    swipe(page, ((x - 30, y), (x - 90, y)), ((x + 30, y), (x + 90, y)))
    assert width(page) > first * 2
    assert page.evaluate("visualViewport.scale") == 1

    left, down = panned(page)
    swipe(page, ((x - 30, y), (x - 70, y - 40)), ((x + 30, y), (x - 10, y - 40)))
    assert panned(page) == pytest.approx([left + 40, down + 40], abs=15)

    top, down = page.evaluate("scrollY"), panned(page)[1]
    swipe(page, ((x, y + 60), (x, y - 60)))
    page.wait_for_function(f"scrollY > {top}")
    assert panned(page)[1] == down


def test_the_keyboard_zooms_pans_fits_and_fills_the_screen(page, site):
    visit(page, site + MAP).locator(VIEW).focus()
    first = width(page)

    for key in "+++-":
        page.keyboard.press(key)
    assert width(page) == pytest.approx(first * 1.69, rel=0.05)
    left, down = panned(page)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowDown")
    assert panned(page)[0] > left
    assert panned(page)[1] > down
    page.keyboard.press("0")
    assert is_in_view(page, page.locator(DRAWING))

    page.keyboard.press("f")
    assert page.locator(VIEW).bounding_box()["width"] > 1200
    assert width(page) > first
    assert axe_violations(page, ".rb-diagram") == []
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(VIEW)).to_be_focused()
    assert width(page) == first


def test_full_screen_opens_and_closes_by_touch_and_keeps_the_steps(new_page, site):
    page = visit(new_page(**PHONE), site + FLOW)
    button = page.get_by_role("button", name="Full screen")

    button.tap()
    assert page.locator("dialog").bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 740}
    expect(page.locator("dialog li").first).to_be_in_viewport()
    button.tap()
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize("how", ["hover", "focus"])
def test_pointing_lights_up_neighbours_and_describes(page, site, how):
    visit(page, site + MAP)

    getattr(node(page, "api"), how)()

    assert lit(page) == ["api", "blobs", "graph-api", "jobs", "room"]
    labels = page.locator(".edgeLabel.rb-is-lit").all_text_contents()
    assert labels == ["rpc (v2)", "rpc", "queue", "import", "fetch"]
    expect(node(page, "db")).to_have_css("opacity", "0.22")
    expect(page.locator(".rb-diagram__card")).to_contain_text('The "hot" path (R2)')
    expect(page.locator(".rb-diagram__card")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator(".rb-diagram__card")).to_be_hidden()
    expect(node(page, "db")).to_have_css("opacity", "1")


def test_tab_reaches_a_component_and_enter_opens_it(page, site):
    visit(page, site + MAP).locator(VIEW).focus()

    page.keyboard.press("Tab")
    expect(node(page, "api")).to_be_focused()
    page.keyboard.press("Enter")

    page.wait_for_url(site + "architecture/components/api/")


def test_a_flow_is_stepped_through_in_diagram_and_list_together(page, site):
    visit(page, site + FLOW)

    def current():
        drawn = page.locator(".message.rb-is-lit .messageText").all_text_contents()
        assert page.locator("[aria-current=step] .rb-diagram__label").all_text_contents() == drawn
        return drawn

    press(page, "Next step")
    assert current() == ["lock; write"]
    page.keyboard.press("n")
    assert current() == ["stream the bytes"]
    assert lit(page) == ["api", "blobs"]
    expect(page.locator(".rb-diagram__status")).to_have_text("2 of 4, api → blobs: stream the bytes")
    page.locator(".rb-diagram__label").last.click()
    assert current() == ["wrap: it"]
    press(page, "Previous step")
    assert current() == ["retry #2"]
    page.locator(".messageText").first.click()
    assert current() == ["lock; write"]
    page.keyboard.press("Escape")
    assert current() == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_download_needs_nothing_from_the_page(new_page, site, scheme, tmp_path):
    page = visit(new_page(color_scheme=scheme), site + FLOW)
    press(page, "Next step")
    with page.expect_download() as download:
        press(page, "Download as SVG")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)

    assert file.name == "go.svg"
    assert "stream the bytes" in "".join(ElementTree.parse(file).getroot().itertext())
    assert not any(word in file.read_text("utf-8") for word in ("var(", "color(", "color-mix"))
    page.evaluate("markup => document.documentElement.innerHTML = markup", file.read_text("utf-8"))
    assert contrast(page, ".messageText", "svg > rect") > 4.5
    assert contrast(page, "a.rb-node text", "a.rb-node rect") > 4.5
    # A label has an outline in the colour of the page, which must lie behind it.
    label = page.locator(".messageText").first
    label.evaluate("text => text.parentNode.replaceChildren(text)")
    drawn = label.screenshot()
    label.evaluate("text => text.style.fill = 'none'")
    assert label.screenshot() != drawn and label.evaluate("e => getComputedStyle(e).paintOrder") == "stroke"
    page.evaluate("markup => document.documentElement.innerHTML = markup", file.read_text("utf-8"))
    # The step that was lit is like any other.
    assert (
        len(
            set(page.eval_on_selector_all(".message line", "all => all.map(l => getComputedStyle(l).stroke)"))
        )
        == 1
    )


@pytest.mark.parametrize("has_clipboard", [True, False], ids=["https", "http"])
def test_the_source_can_be_copied(new_page, site, has_clipboard):
    page = visit(new_page(permissions=["clipboard-read", "clipboard-write"]), site + "kb/guides/drawn/")
    page.evaluate("window.board = navigator.clipboard; board.writeText('')")
    if not has_clipboard:
        page.evaluate("delete Navigator.prototype.clipboard")

    press(page, "Copy the source")

    expect(page.locator(".rb-diagram__status")).to_have_text("Copied")
    copied = page.evaluate("board.readText()")
    assert copied.strip() == "graph LR\n  first --> second\n  style first fill:#fdf"
