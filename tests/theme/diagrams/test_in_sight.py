"""What a reader steps to, finds or opens is in the window, and large enough to read."""

import pytest
import yaml
from playwright.sync_api import expect

from browser import PHONE
from helpers import Repo
from theme.diagrams.conftest import PALETTE
from theme.diagrams.drawings import FOLDER, NAMES, OPTIONS, VIEW, flow, node, smallest_text, visit

FLOW = "architecture/flows/long/"
STATUS = ".rb-diagram__status"
LONG_NAME = "customer-notification-preferences-synchronisation-service"
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
DARK_PHONE = PHONE | {"color_scheme": "dark"}
LANDSCAPE = DARK_PHONE | {"viewport": {"width": 844, "height": 390}}
# Whether a reader sees the middle of its top and of its bottom: in the window, and with nothing in front.
IS_SEEN = """target => {
    const {left, right, top, bottom} = target.getBoundingClientRect();
    const owner = target.closest(".rb-node, .message") ?? target;
    return [top + 3, bottom - 3].every(y => {
        const front = document.elementFromPoint((left + right) / 2, y);
        return owner.contains(front) || Boolean(front?.closest("svg") === target.ownerSVGElement
            && !front.closest(".rb-heads"));
    });
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve):
    """A chain of 80 components with one long name, a hub of 24 of them, and a flow of 60 steps."""
    names = [LONG_NAME if number == 3 else f"part-{number}" for number in range(79)]
    components = {
        name: {"kind": "external", "talks_to": [{"to": to, "via": "rpc"} for to in names[number + 1 :][:1]]}
        for number, name in enumerate(names)
    }
    for name in names[10:22]:
        components[name]["talks_to"].append({"to": "hub", "via": "rpc"})
    components["hub"] = {"kind": "worker", "talks_to": [{"to": name, "via": "http"} for name in names[30:42]]}
    steps = [
        (f"part-{n % 3}", f"part-{(n + 1) % 3}", f"Step {n + 1} " + "says a lot " * 6) for n in range(60)
    ]
    repo = Repo(tmp_path_factory.mktemp("sight"))
    repo.write(
        {
            f"{FOLDER}/system.yaml": yaml.safe_dump({"components": components}, sort_keys=False),
            f"{FOLDER}/views/chain.yaml": f"components: [{', '.join(names[4:16])}]",
            f"{FOLDER}/flows/long.yaml": flow("Long", steps),
            f"{FOLDER}/flows/next.yaml": flow("Next", steps[:1]),
        }
    )
    repo.configure(OPTIONS, theme={"palette": PALETTE}).build()
    return serve(repo.site)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("device", [{}, LANDSCAPE], ids=["desktop", "phone on its side"])
def test_next_stays_under_the_pointer_and_each_step_is_in_sight(new_page, site, device):
    page = visit(new_page(**device), site + FLOW)
    button = page.get_by_role("button", name="Next step")
    place = middle(button)

    for number in range(1, 9):
        (page.touchscreen.tap if device else page.mouse.click)(*place)
        expect(page.locator(STATUS)).to_contain_text(f"{number} of 60")
        assert middle(button) == pytest.approx(place, abs=1)
        assert page.locator(".rb-is-lit .messageText").evaluate(IS_SEEN)
    assert device or page.evaluate("scrollY") == 0

    page.keyboard.press("n")
    assert middle(button)[1] < page.locator(VIEW).bounding_box()["y"]
    rest_are_seen = button.evaluate(
        f"""button => Array.from({{length: 51}}, () => {{
            button.click();
            return ({IS_SEEN})(document.querySelector(".rb-is-lit .messageText"));
        }})"""
    )
    assert rest_are_seen == [True] * 51


def test_a_clicked_step_stays_under_the_pointer_and_n_goes_to_the_next(page, site):
    visit(page, site + FLOW)
    for number in (2, 40):
        entry = page.locator(".rb-diagram__label").nth(number - 1)
        entry.evaluate("entry => entry.scrollIntoView({block: 'center'})")
        place = middle(entry)
        page.mouse.click(*place)
        assert middle(entry) == pytest.approx(place, abs=2)
        page.keyboard.press("n")
        expect(page.locator(STATUS)).to_contain_text(f"{number + 1} of 60")
        page.keyboard.press("Escape")
    assert page.url == site + FLOW


@pytest.mark.parametrize("device", [LAPTOP, DARK_PHONE], ids=["laptop", "phone"])
def test_a_match_and_the_box_that_found_it_are_in_sight(new_page, site, device):
    page = new_page(**device)
    for address, names in {
        "views/chain/": ["part-15", "part-4"],
        "components/hub/": ["part-41", "hub"],
    }.items():
        box = visit(page, f"{site}architecture/{address}").get_by_label("Find a component")
        for name in names:
            box.fill(name)
            assert node(page, name).evaluate(IS_SEEN) and box.evaluate(IS_SEEN)


@pytest.mark.parametrize("device", [LAPTOP, DARK_PHONE], ids=["laptop", "phone"])
def test_a_hub_opens_in_sight_among_neighbours_that_can_be_read(new_page, site, device):
    page = visit(new_page(**device), site + "architecture/components/hub/")

    assert node(page, "hub").evaluate(IS_SEEN)
    page.locator(VIEW).evaluate("view => view.scrollIntoView({block: 'end'})")
    assert page.locator(NAMES).evaluate_all(f"names => names.filter({IS_SEEN}).length") > 5
    assert smallest_text(page) >= 11
    # Each line has one head: twelve at the hub, and twelve at its neighbours.
    hub = node(page, "hub").bounding_box()
    heads = page.locator(".edge .marker").evaluate_all("heads => heads.map(h => h.getBoundingClientRect().x)")
    assert len(heads) == 24
    assert sum(-15 < x - hub["x"] < hub["width"] + 15 for x in heads) == 12


@pytest.mark.parametrize("device", [{}, DARK_PHONE], ids=["desktop", "phone"])
def test_80_components_and_a_long_name_open_readable(new_page, site, device):
    page = visit(new_page(**device), site + "architecture/")

    assert smallest_text(page) >= 11
    assert page.locator(VIEW).bounding_box()["height"] > 450
    assert node(page, LONG_NAME).bounding_box()["width"] < 240
