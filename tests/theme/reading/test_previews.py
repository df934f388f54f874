import pytest
from playwright.sync_api import expect

from browser import PHONE, axe_violations

STORAGE = "kb/concepts/storage/"


@pytest.fixture
def note(page, serve, small):
    page.goto(serve(small.site) + STORAGE)
    return page


def test_pointing_previews_a_note_until_the_pointer_leaves_both(note):
    preview = note.get_by_role("tooltip")
    # A page's second link to a note borrows the facts of its first.
    note.get_by_role("link", name="the way in").hover()
    expect(preview).to_contain_text(
        "Accepting a réquestRequests arrive here. A marmot hands them to Storage."
    )
    assert axe_violations(note, ".rb-preview") == []
    preview.hover()
    note.wait_for_timeout(400)
    expect(preview).to_be_visible()
    note.mouse.move(5, 5)
    expect(preview).to_have_count(0)


def test_the_keyboard_previews_and_escape_dismisses(note):
    preview, links = note.get_by_role("tooltip"), note.locator(".rb-body .rb-link")
    links.first.focus()
    note.keyboard.press("Tab")
    expect(preview.locator("b")).to_have_text('A <img src=x onerror=f()> & "b"')
    note.keyboard.press("Tab")
    expect(preview.locator(".rb-badge")).to_have_text("superseded")
    expect(links.nth(2)).to_have_attribute("aria-describedby", "rb-preview")
    note.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    expect(links.nth(2)).to_be_focused()


def test_a_superseded_link_says_so_but_keeps_its_text(note):
    link = note.locator(".rb-body .rb-link--superseded")
    expect(link).to_have_text("0001 Retry with pigeons")
    expect(link).to_have_accessible_name("0001 Retry with pigeons superseded")


def test_a_preview_stays_beside_its_link_and_within_a_narrow_window(new_page, serve, small):
    page = new_page(viewport=PHONE["viewport"])
    page.goto(serve(small.site) + STORAGE)
    link = page.locator(".markdown-alert .rb-link")
    link.hover()
    box, target = page.get_by_role("tooltip").bounding_box(), link.bounding_box()
    assert 0 <= box["x"] <= 360 - box["width"]
    assert 0 <= box["y"] <= 740 - box["height"]
    gaps = box["y"] - target["y"] - target["height"], target["y"] - box["y"] - box["height"]
    assert 0 < max(gaps) < 12


def test_an_ordinary_page_previews_from_disk_and_the_map_draws_there(page, build_base):
    repo = build_base(plugins=["rebasely"], use_directory_urls=False)
    page.goto((repo.site / "index.html").as_uri())
    page.locator("article .rb-link").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("staleStorageBlobs live in one bucket, & <b>stay</b>")
    page.goto((repo.site / "kb/map.html").as_uri())
    expect(page.locator(".rb-atlas")).to_have_attribute("data-state", "drawn")
