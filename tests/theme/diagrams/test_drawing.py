"""What a reader sees."""

import pytest

from browser import PHONE, axe_violations
from mkdocs_rebasely._model.architecture import KINDS
from mkdocs_rebasely._pages.diagrams.kinds import style_of
from theme.diagrams.drawings import DRAWING, NAMES, STEPS, contrast, node, settle, smallest_text, visit

NODE_STYLES = {kind: style_of(kind) for kind in KINDS}
FRAME = ".rb-diagram__frame"
FLOW = "architecture/flows/go/"


def test_each_kind_has_its_own_shape_and_colour_and_a_legend(page, site):
    visit(page, site + "architecture/")

    describe = """all => Object.fromEntries(all.map(each =>
        [each.dataset.kind, getComputedStyle(each.querySelector("rect, polygon, path")).stroke]))"""
    colours = {
        kind: "rgb({}, {}, {})".format(*bytes.fromhex(look.colour[1:])) for kind, look in NODE_STYLES.items()
    }
    assert page.eval_on_selector_all(".rb-node", describe) == colours
    assert page.eval_on_selector_all(".rb-diagram__legend .rb-kind", describe) == colours
    assert len(set(colours.values())) == len({look.brackets for look in NODE_STYLES.values()}) == 9
    legend = page.locator(".rb-diagram__legend .rb-kind").all_text_contents()
    # A store with no binding need not be Cloudflare's.
    stores = ["Database", "Key-value store", "Object store"]
    assert legend == ["Worker", "Durable Object", "Queue", "Container", "Library", "External", *stores]
    assert set(page.locator(".rb-kind").all_text_contents()) == set(legend)


def test_every_connection_is_labelled_and_listed(page, site):
    visit(page, site + "architecture/")

    labels = ["rpc (v2)", "rpc", "queue", "import", "sql", "fetch", "kv"]
    assert page.locator(".edgeLabel").all_text_contents() == labels
    listed = page.locator(".rb-diagram__text li").all_text_contents()
    assert listed[1:3] == ["api → jobs via rpc", "api → jobs via queue"]
    assert listed[7:] == ["api-xml has no connection here", "link-shortener has no connection here"]


def test_a_component_stands_out_among_its_neighbours(page, site):
    visit(page, site + "architecture/components/room/")

    assert sorted(page.locator(NAMES).all_text_contents()) == ["api", "db", "room"]
    assert sorted(page.locator(".edgeLabel").all_text_contents()) == ["fetch", "sql"]
    stroke = "shape => parseFloat(getComputedStyle(shape.querySelector('polygon, rect')).strokeWidth)"
    assert node(page, "room").evaluate(stroke) > 2 * node(page, "api").evaluate(stroke)


def test_a_flow_is_numbered_and_sets_its_actors_apart(page, site):
    visit(page, site + FLOW)

    assert page.locator(".messageText").all_text_contents() == [label for _, _, label in STEPS]
    assert page.locator(".sequenceNumber").all_text_contents() == ["1", "2", "3", "4"]
    assert page.locator(".rb-node .actor-man.actor-top").all_text_contents() == ["end-user"]
    assert page.locator("a.rb-node").all_text_contents() == ["api", "blobs", "link-shortener", "api-xml"]


def test_jobs_follow_what_they_need(page, site):
    visit(page, site + "workflows/")

    assert node(page, "test").bounding_box()["x"] < node(page, "Ship it").bounding_box()["x"]
    assert page.locator(".rb-diagram__text li").all_text_contents() == ["test → Ship it"]


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_text_is_readable_and_the_page_no_wider_than_the_window(new_page, site, device):
    page = new_page(**device)
    for address in ("architecture/", "architecture/views/read/", "architecture/views/write/", FLOW):
        visit(page, site + address)
        assert smallest_text(page) >= 11
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_change_of_palette_keeps_a_flow_legible(page, site):
    visit(page, site + FLOW)
    background = "frame => getComputedStyle(frame).backgroundColor"
    backgrounds = set()

    for toggle in ("Go dark", "Go light"):
        page.get_by_title(toggle).click()
        backgrounds.add(page.eval_on_selector(FRAME, background))
        assert contrast(page, ".messageText", FRAME) > 4.5
        assert contrast(page, ".sequenceNumber", ".sequenceNumberCircle") > 4.5
        assert contrast(page, "a.rb-node text", "a.rb-node rect") > 4.5
        assert contrast(page, ".message line", FRAME, "stroke") > 3
    assert len(backgrounds) == 2


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_everyone_can_read_it(new_page, site, scheme):
    page = new_page(color_scheme=scheme)

    visit(page, site + "architecture/").locator(".rb-diagram summary").click()
    assert axe_violations(page, ".rb-diagram") == []
    assert contrast(page, ".edgeLabel text", FRAME) > 4.5
    for kind in NODE_STYLES:
        shape = f".rb-node[data-kind={kind}] :is(rect, polygon, path)"
        assert contrast(page, shape, FRAME, "stroke") > 3
        assert contrast(page, f".rb-node[data-kind={kind}] .rb-caption", shape) > 4.5

    visit(page, site + FLOW).get_by_role("button", name="Next step").click()
    assert axe_violations(page, ".rb-diagram") == []

    visit(page, site + "kb/guides/broken/")
    assert axe_violations(page, ".rb-diagram") == []
    assert contrast(page, ".node[data-id=first] text", ".node[data-id=first] rect") > 4.5


def test_without_scripts_the_text_is_all_there(new_page, site):
    page = new_page(java_script_enabled=False)

    page.goto(site + FLOW)
    assert page.locator(".rb-diagram__label").all_inner_texts() == [label for _, _, label in STEPS]
    assert not page.locator(FRAME).is_visible()
    page.goto(site + "architecture/")
    page.locator(".rb-diagram summary").click()
    assert "api → blobs via rpc (v2)" in page.locator(".rb-diagram").inner_text()
    page.goto(site + "kb/guides/drawn/")
    assert "first --> second" in page.locator(".rb-diagram").inner_text()


def test_print_has_the_whole_drawing_and_its_text_but_no_tools(page, site):
    visit(page, site + "architecture/")
    for _ in range(4):
        page.get_by_role("button", name="Zoom in").click()
    page.emulate_media(media="print")

    drawing, frame = page.locator(DRAWING).bounding_box(), page.locator(FRAME).bounding_box()
    assert 200 < drawing["width"] <= frame["width"]
    assert drawing["height"] < frame["height"]
    assert not page.locator(".rb-diagram__tools").is_visible()
    assert page.locator(".rb-diagram__text li").first.evaluate("item => item.checkVisibility()")


def test_following_a_search_hit_leaves_the_drawing_whole(page, site):
    page.goto(f"{site}{FLOW}?h=stream+sequence+api")
    page.wait_for_selector(".rb-diagram__label mark")

    settle(page)
    assert page.locator(".messageText").all_text_contents() == [label for _, _, label in STEPS]
    assert page.locator(f"{DRAWING} mark").count() == 0


def test_a_broken_fence_shows_its_source_and_reason_and_harms_no_other(page, site):
    visit(page, site + "kb/guides/broken/")

    broken = page.locator(".rb-diagram").nth(1).inner_text()
    assert "could not be drawn (line 2). Expected a node id" in broken
    assert "graph TD\n  a -->" in broken
    assert page.locator(f"{DRAWING} text").all_text_contents() == ["first", "second"] * 2


def test_a_fence_can_link_to_a_page(page, site):
    visit(page, site + "kb/guides/linked/").locator(f"{DRAWING} a").click()

    page.wait_for_url(site + "kb/guides/plain/")


def test_a_strangers_fence_runs_nothing_fetches_nothing_and_restyles_nothing(page, site):
    visit(page, site + "kb/guides/stranger/")
    assert page.locator("[data-state=failed]").all_inner_texts() == []
    for each in page.locator(f"{DRAWING} :is(.node, .actor-top)").all():
        each.dispatch_event("click")

    assert page.evaluate("window.hacked") is None
    assert page.url == site + "kb/guides/stranger/"
    assert page.locator("h1").is_visible()
    active = "script, style, foreignObject, image, img, [href], [onerror], .md-header, .mermaid"
    assert page.locator(f"{DRAWING} :is({active})").count() == 0


def test_charts_are_readable_in_the_dark_and_a_japanese_label_wraps(repo, new_page, serve):
    fences = [
        'pie\n "A": 1\n "B": 1\n "C": 1',
        "gantt\n dateFormat YYYY-MM-DD\n Over :done, 2024-01-01, 30d",
        "timeline\n 2002 : One",
        "sequenceDiagram\n rect rgb(191, 223, 255)\n A->>B: hello\n end",
    ]
    label = "受信したイベントを検証してから、キューに入れて配信先ごとに再試行する"
    flow = f"title: F\nactors: [a, b]\nsteps: [{{from: a, to: b, label: {label}}}]"
    repo.note("a", "\n\n".join(f"```mermaid\n{each}\n```" for each in fences))
    repo.write({".rebasely/architecture/flows/f.yaml": flow})
    repo.configure(theme={"palette": {"scheme": "slate"}}).build()
    page = visit(new_page(), serve(repo.site) + "kb/guides/a/")
    assert contrast(page, "[aria-roledescription=pie] path", "body") > 1.8
    assert (
        contrast(page, "[aria-roledescription=gantt] .taskText", "[aria-roledescription=gantt] rect.task")
        > 4.5
    )
    assert (
        contrast(
            page, "[aria-roledescription=timeline] line", ":has(> [aria-roledescription=timeline])", "stroke"
        )
        > 3
    )
    assert page.locator("rect.rect").evaluate("rect => getComputedStyle(rect).fillOpacity") == "0.25"
    visit(page, serve(repo.site) + "architecture/flows/f/")
    lines = page.locator(".messageText tspan").all_text_contents()
    assert "".join(lines) == label and list(map(len, lines)) == [12, 12, 10]
