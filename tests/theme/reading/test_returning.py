"""Back and Reload return to the same place, on pages that grow after they have loaded."""

import pytest
from playwright.sync_api import expect

from browser import DESKTOP, PHONE
from helpers import Repo


@pytest.fixture(scope="module", params=[[], ["navigation.instant"]], ids=["plain", "instant"])
def address(request, tmp_path_factory, serve):
    repo = Repo(tmp_path_factory.mktemp("returning"))
    notes = {f"notes/many/n{number:03}.md": f"# Note {number}\n\nWords.\n" for number in range(140)}
    repo.write(notes).note("guide")
    components = "".join(f"\n  c{number:02}: {{kind: external}}" for number in range(30))
    repo.write({".rebasely/architecture/system.yaml": f"components:{components}"})
    bases = [{"root": ".", "name": "app"}, {"root": "notes", "name": "vault", "format": "notes"}]
    repo.configure({"bases": bases}, theme={"features": request.param}, site_url=serve(repo.site)).build()
    return serve(repo.site)


def follow_and_return(page, link):
    """Goes there and back, and expects the link where it was in the window."""
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    top, title = link.bounding_box()["y"], link.text_content()
    link.click()
    expect(page.locator("h1")).to_have_text(title)
    page.go_back()
    expect_at(page, link, top)
    return top


def expect_at(page, link, top):
    page.wait_for_selector(".rb-list[data-ready], [data-state=drawn]")
    # The theme scrolls a moment later, if it does.
    page.wait_for_timeout(300)
    assert link.bounding_box()["y"] == pytest.approx(top, abs=3)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_table_below_a_map(new_page, address, device):
    page = new_page(**device)
    page.goto(address + "app/architecture/", wait_until="networkidle")
    page.wait_for_selector("[data-state=drawn]")
    follow_and_return(page, page.locator(".rb-table").get_by_role("link", name="c20"))
    link = page.locator(".rb-table").get_by_role("link", name="c12")
    top = follow_and_return(page, link)
    page.reload()
    expect_at(page, link, top)


def test_a_list_after_show_more(page, address):
    page.goto(address + "vault/kb/many/", wait_until="networkidle")
    page.get_by_role("button", name="Show more").press("Enter")
    follow_and_return(page, page.locator(".rb-table").get_by_role("link", name="Note 125"))
    link = page.locator(".rb-table").get_by_role("link", name="Note 110")
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    top = link.bounding_box()["y"]
    page.wait_for_timeout(300)
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Note 125")
    page.go_back()
    expect_at(page, link, top)
    page.mouse.wheel(0, -400)
    page.set_viewport_size({"width": 1100, "height": 800})
    page.wait_for_timeout(300)
    assert link.bounding_box()["y"] > top + 200
