"""The system that these tests draw, and ways to look at a drawing."""

import random

import yaml

from mkdocs_rebasely._model.architecture import KINDS

FOLDER = ".rebasely/architecture"
VIEW = ".rb-diagram__view"
DRAWING = f"{VIEW} svg"
NAMES = ".rb-node text:not(.rb-caption)"

SYSTEM = """
components:
  api:
    kind: worker
    description: 'The "hot" path (R2)'
    talks_to:
      - {to: blobs, via: rpc (v2)}
      - {to: jobs, via: rpc}
      - {to: jobs, via: queue}
      - {to: graph-api, via: import}
  room: {kind: durable-object, talks_to: [{to: db, via: sql}, {to: api, via: fetch}]}
  blobs: {kind: r2-bucket}
  db: {kind: d1}
  style-kv: {kind: kv}
  jobs: {kind: queue}
  api-xml: {kind: container}
  graph-api: {kind: library, talks_to: [{to: style-kv, via: kv}]}
  link-shortener: {kind: external}
"""
STEPS = [
    ("end-user", "api", "lock; write"),
    ("api", "blobs", "stream the bytes"),
    ("api", "link-shortener", "retry #2"),
    ("link-shortener", "api-xml", "wrap: it"),
]
GOOD_FENCE = "```mermaid\ngraph LR\n  first --> second\n  style first fill:#fdf\n```\n"
# These systems have no code, so the checks that compare a map with code have nothing to say.
OPTIONS = {"checks": {"binding": "ignore", "unused-connection": "ignore"}}


def flow(title, steps, actors=()):
    listed = [{"from": source, "to": target, "label": label} for source, target, label in steps]
    return yaml.safe_dump({"title": title, "actors": list(actors), "steps": listed})


def write_system(repo):
    repo.note("drawn", GOOD_FENCE).note("plain")
    return repo.write(
        {
            f"{FOLDER}/system.yaml": SYSTEM,
            f"{FOLDER}/views/read.yaml": "components: [api, blobs]\n",
            f"{FOLDER}/views/write.yaml": "components: [api, jobs, room]\n",
            f"{FOLDER}/flows/go.yaml": flow("Go", STEPS, ["end-user"]),
        }
    )


def write_large_system(repo):
    """100 components, of which the first 24 all talk to each other, and 60 steps among 20."""
    chance = random.Random(1)
    names = [f"part-{index}" for index in range(100)]
    components = {}
    for index, name in enumerate(names):
        targets = names[:24] if index < 24 else chance.sample(names[max(index - 12, 23) : index], 1)
        talks_to = [{"to": target, "via": "rpc"} for target in targets if target != name]
        components[name] = {"kind": KINDS[index % 9], "talks_to": talks_to}
    steps = [
        (names[i % 20], names[(i * 3 + 1) % 20], f"Step {i + 1} " + "says a lot " * 6) for i in range(60)
    ]
    return repo.write(
        {
            f"{FOLDER}/system.yaml": yaml.safe_dump({"components": components}, sort_keys=False),
            f"{FOLDER}/flows/long.yaml": flow("Long", steps),
        }
    )


def settle(page):
    page.wait_for_function(
        """() => {
            const figures = [...document.querySelectorAll(".rb-diagram")];
            return figures.length && figures.every(each => /drawn|failed/.test(each.dataset.state));
        }"""
    )
    return page


def visit(page, address):
    page.goto(address)
    return settle(page)


def node(page, name):
    return page.locator(".rb-node").filter(has=page.get_by_text(name, exact=True))


def press(page, label):
    page.locator(".rb-diagram").get_by_role("button", name=label).first.click()


def width(page):
    return page.locator(DRAWING).first.bounding_box()["width"]


def panned(page):
    return page.locator(VIEW).first.evaluate("view => [view.scrollLeft, view.scrollTop]")


def is_in_view(page, locator):
    inner, outer = locator.bounding_box(), page.locator(VIEW).first.bounding_box()
    return all(
        outer[start] - 1 <= inner[start] and inner[start] + inner[size] <= outer[start] + outer[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )


def smallest_text(page):
    """In pixels on the screen."""
    return page.eval_on_selector_all(
        f"{DRAWING} :is(text, tspan)",
        """texts => Math.min(...texts
            .filter(text => getComputedStyle(text).visibility === "visible")
            .map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))""",
    )


def contrast(page, front, back, paint="fill"):
    """WCAG's ratio between one element's paint and another's fill or background."""
    return page.evaluate(
        """([front, back, paint]) => {
            const pen = document.createElement("canvas").getContext("2d");
            const luminance = (selector, property) => {
                const target = document.querySelector(selector);
                const style = getComputedStyle(target);
                pen.fillStyle = target.ownerSVGElement ? style[property] : style.backgroundColor;
                pen.fillRect(0, 0, 1, 1);
                const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(c => (c / 255) ** 2.2);
                return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
            };
            const [behind, before] = [luminance(back, "fill"), luminance(front, paint)];
            return Math.max(behind / before, before / behind);
        }""",
        [front, back, paint],
    )
