"""Under `mkdocs serve`, an open tab shows what is wrong at its top."""

from playwright.sync_api import expect

from browser import PHONE
from serving import PATIENCE, serving

SYSTEM = ".rebasely/architecture/system.yaml"
FILES = {
    SYSTEM: "components: {api: {kind: external}}",
    ".rebasely/architecture/flows/pay.yaml": "title: Pay\nactors: [u]\nsteps: [{from: u, to: api, label: pay}]",
    ".rebasely/architecture/views/all.yaml": "description: All.\ncomponents: [api]",
}


def test_an_unreadable_map_and_a_mistake_in_the_config(repo, browser):
    repo.write(FILES).configure()
    with serving(repo) as server, browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(server.address + "architecture/flows/pay/")
        repo.write({SYSTEM: "components: {api: ["})
        banner = page.locator(".rb-banner--problems")
        expect(banner).to_contain_text("system.yaml", timeout=PATIENCE * 1000)
        expect(banner).to_be_in_viewport()
        expect(page.locator(".rb-page")).not_to_contain_text("Not in system.yaml")
        assert "rb-banner--problems" in server.get("architecture/views/all/")

        notice = page.get_by_role("alert")
        page.goto(server.address + "architecture/components/api/")
        expect(notice).to_contain_text("system.yaml")
        assert notice.bounding_box()["y"] == 0

        repo.write({"mkdocs.yml": "site_name: [<b>"})
        expect(notice).to_contain_text("mkdocs.yml", timeout=PATIENCE * 1000)
        expect(page.locator("h1")).to_have_text("The site could not be built")
        assert notice.bounding_box()["y"] == 0
        assert notice.bounding_box()["width"] == PHONE["viewport"]["width"]

        repo.write(FILES).configure()
        expect(page.locator("h1")).to_have_text("api", timeout=PATIENCE * 1000)
