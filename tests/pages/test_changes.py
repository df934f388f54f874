"""The page `changes/`."""

import re

import pytest
from playwright.sync_api import expect

from branches import FLOW, SYSTEM, flow, rich_change, system
from browser import PHONE, axe_violations
from helpers import text_of

PALETTE = [
    {
        "scheme": "default",
        "media": "(prefers-color-scheme: light)",
        "toggle": {"icon": "material/sun-angle", "name": "Dark"},
    },
    {
        "scheme": "slate",
        "media": "(prefers-color-scheme: dark)",
        "toggle": {"icon": "material/moon-full", "name": "Light"},
    },
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    repo = rich_change(tmp_path_factory.mktemp("page"))
    repo.configure({"compare_to": "main"}, theme={"palette": PALETTE})
    assert "warning[rewritten-decision]" in repo.build("--clean").output
    return repo


def test_an_export_gives_steps_the_numbers_that_they_have_now(repo):
    steps = [f"{{from: u, to: api, label: {each}}}" for each in "abc"]
    text = "title: T\nactors: [u]\nsteps: [{}]".format
    repo.write({SYSTEM: system(api={}), FLOW: text(", ".join(steps))}).commit()
    repo.write({FLOW: text(", ".join(steps[::2]))}).configure({"compare_to": "main"})
    assert repo.cli("export", "out").code == 0
    entries = [line for line in (repo.root / "out/changes/index.md").read_text().split("\n") if "→" in line]
    assert [each.partition("u →")[0] for each in entries] == ["- Step 1, ", "- ", "- Step 2, "]


def test_it_says_it_all_without_a_script(built):
    page = built.page("changes/").select_one(".rb-changes")

    assert [each["id"] for each in page.select("h2")] == [
        *("rewritten-decisions", "flows", "map", "map-gaps", "decisions", "notes", "concepts")
    ]
    assert [text_of(each) for each in page.select(".rb-diagram__label")] == [
        "PUT /files/:name",
        "removed look for a copy was step 3",
        "stream the bytes",
        "rerouted count the upload was api → ledger",
        "relabelled 201 Created was “200 OK”",
        "added scan the file",
        "moved write the audit row was step 1",
    ]
    targets = {(built.site / "changes" / each["href"] / "index.html") for each in page.select("a[href^='.']")}
    assert len(targets) > 8
    assert all(each.is_file() for each in targets)


def test_two_builds_give_the_same_bytes(built, tmp_path):
    assert built.mkdocs("build", "--site-dir", tmp_path, env={"PYTHONHASHSEED": "7"}).code == 0

    assert (tmp_path / "changes/index.html").read_bytes() == (built.site / "changes/index.html").read_bytes()


def test_an_invalid_past_builds_and_text_stays_text(repo):
    text = "<img src=x onerror=f()>"
    repo.write({SYSTEM: b"components: [", ".rebasely/kb/decisions/0001-a.md": b"---\nid: ["})
    repo.write({FLOW: flow(("browser", text, text), ("browser", "api", text))})
    repo.note("gone", title=text).commit()
    repo.write({SYSTEM: system(api={}), FLOW: flow(("browser", "api", f"{text}!"), title=text)})
    repo.note("0001-a", type="decision").write({".rebasely/kb/guides/gone.md": None})

    repo.configure({"compare_to": "main"}).build()

    page = repo.page("changes/").select_one(".rb-changes")
    assert not page.select("img")
    assert page.get_text().count(text) == 7
    assert text_of(page.select_one("#not-compared ~ ul")) == f"{SYSTEM} invalid before or now"


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark"}, PHONE], ids=["light", "dark", "phone"])
def test_it_is_drawn_and_accessible(built, serve, new_page, options):
    page = new_page(**options)
    page.goto(f"{serve(built.site)}changes/")
    page.wait_for_selector("[data-type=map][data-state=drawn]")

    steps = page.locator("[data-type=flow] g.message").all_text_contents()
    assert ["".join(re.findall("[A-Z]{5,}", each)) for each in steps] == [
        *("", "REMOVED", "", "REROUTED", "RELABELLED", "ADDED", "MOVED")
    ]
    assert page.locator(".sequenceNumber").all_text_contents() == list("123456")
    strokes = "shapes => shapes.map(each => getComputedStyle(each).stroke)"
    assert len(set(page.locator("[data-type=map] .rb-node rect").evaluate_all(strokes))) == 4
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe_violations(page, ".rb-changes") == []


def test_a_decision_is_listed_once_and_a_rewritten_one_by_its_title(built):
    page = built.page("changes/")
    assert [text_of(each) for each in page.select("#rewritten-decisions + ul li > a")] == ["0002 r2"]
    assert "0001 kv" in text_of(page.select_one("#decisions + ul"))
    assert "0001 kv" not in text_of(page.select_one("#notes + ul"))


def test_the_summary_leads_to_each_mark_by_the_number_that_is_drawn(built, page, serve):
    page.goto(serve(built.site) + "changes/")
    page.locator("[data-type=flow][data-state=drawn]").wait_for()
    marks, status = page.locator(".rb-diagram__marks a"), page.locator(".rb-diagram__status").first
    assert marks.all_text_contents()[:3] == ["removed former step 3", "rerouted step 3", "relabelled step 4"]
    marks.nth(2).click()
    assert status.text_content().startswith("4 of 6, api → browser")
    marks.first.click()
    assert status.text_content().startswith("api → cache")


def test_each_decision_is_named_once_and_a_list_by_what_differs(repo):
    view = ".rebasely/architecture/views/core.yaml"
    repo.write(
        {SYSTEM: system(stays={}, goes={}, comes={}), view: "description: D\ncomponents: [stays, goes]"}
    )
    for id in ("0001-edited", "0002-deleted", "0003-both"):
        repo.note(id, type="decision")
    repo.note("0004-draft", type="decision", status="proposed").commit()
    repo.note("0001-edited", "New words.", type="decision").note("0004-draft", "Final.", type="decision")
    repo.note("0003-both", "New words.", type="decision", status="deprecated")
    repo.write(
        {".rebasely/kb/decisions/0002-deleted.md": None, view: "description: D\ncomponents: [comes, stays]"}
    )
    repo.write({FLOW: flow(("browser", "stays", "get"), title="A delivery that fails")})

    repo.configure({"compare_to": "main", "fail_on_error": False}).build("--clean")

    page = repo.page("changes/").select_one(".rb-changes")
    assert "Flow: A delivery that fails" in text_of(page.h3)
    outputs = [[text_of(entry) for entry in page.select("li")]]
    for format in ("text", "markdown"):
        text = repo.cli("diff", "--base", "main", "--format", format).stdout
        outputs.append(re.sub('[`"]', "", text).split("\n"))
    for lines in outputs:
        found = [[line for line in lines if number in line] for number in ("0001", "0002", "0003", "0004")]
        assert list(map(len, found)) == [1, 1, 1, 1], lines
        assert "from accepted to deprecated" in found[2][0] and "also edited" in found[3][0]
        (changed_view,) = (line for line in lines if "view core" in line)
        assert changed_view.endswith("components added comes and removed goes")


def test_a_map_that_is_narrowed_keeps_its_marks(repo, page, serve):
    others = {f"c{number}": {} for number in range(8)}
    repo.write({SYSTEM: system(api={"talks_to": ["c0", "c1"]}, **others)}).commit()
    repo.write({SYSTEM: system(api={"talks_to": ["c1", "c2"]}, **others | {"c5": {"talks_to": ["c6"]}})})
    repo.configure({"compare_to": "main"}).build()
    page.goto(serve(repo.site) + "changes/")
    page.wait_for_selector("[data-type=map][data-state=drawn]")

    page.get_by_label("Find a component").fill("api")
    page.get_by_label("Show only its neighbours").press("Enter")

    expect(page.locator(".rb-node")).to_have_count(4)
    strokes = page.locator("g.edge > path:first-of-type").evaluate_all(
        "all => all.map(e => getComputedStyle(e).stroke)"
    )
    assert len(strokes) == 3 and {"rgb(31, 157, 85)", "rgb(229, 72, 77)"} < set(strokes)
    expect(page.locator(".rb-diagram__view")).to_contain_text("REMOVED")
