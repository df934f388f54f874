"""Any name or label reaches the reader as it was typed."""

import random
import re
import shutil

import jinja2
import pytest

from mkdocs_rebasely._model.architecture import KINDS, Architecture, Component, Connection, Flow, Step
from mkdocs_rebasely._pages import diagrams
from mkdocs_rebasely._write import assets
from theme.diagrams.drawings import visit

AWKWARD = [
    *("end", "end-user", "graph-api", "style-kv", "class", "loop", "a--b", "o", "x", "n0", "default"),
    *(
        "lock; write",
        "retry #2",
        "wrap: it",
        "nowrap: it",
        'The "hot" path (R2)',
        "rpc (v2)",
        "#35;",
        "&amp;",
    ),
    *("direction LR", "direction  TB", "<b>bold</b>", "<br/>", "<img src=x onerror=alert(1)>", "%% note"),
    *("%%{init: {}}%%", "`code`", "**bold**", "_it_", "$$x^2$$", "fa:fa-user", "a\\nb", "1. one", "- one"),
    *("style a fill:#f00;", "classDef a b:#1;", "accTitle: x", "two  spaces", "日本語", "עברית", "🙂", "é"),
    *("ﬂ°°35¶ß", "ﬂ°amp¶ß", "</pre>", "{{ x }}", "'", "https://example.com/a?b=c", ":smile:"),
]
PIECES = [*AWKWARD, *"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", " ", " ", "-->", "->>", ":::", "---"]


def texts(seed):
    chance = random.Random(seed)
    made = ("".join(chance.choices(PIECES, k=chance.randint(1, 5))).strip() for _ in range(150))
    return list(dict.fromkeys([*AWKWARD, *filter(None, made)]))


def chain(names):
    """Each component talks to the next, and the label is its own name."""
    following = dict(zip(names, [*names[1:], names[0]], strict=True))
    components = {
        name: Component(name, "", 1, KINDS[index % 9], name, talks_to=(Connection(name, to, name, 1),))
        for index, (name, to) in enumerate(following.items())
    }
    steps = tuple(Step(name, to, name, 1) for name, to in following.items())
    return Architecture("", components), Flow("flow", "", names[0], steps=steps)


@pytest.fixture
def show(page, tmp_path):
    """Puts diagrams on a bare page, which the format's own limits on names don't reach."""
    for destination, content in assets.site_assets().items():
        path = tmp_path / destination
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content) if isinstance(content, bytes) else shutil.copy(content, path)
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(assets.THEME), autoescape=True)
    environment.globals |= {"engine": "builtin", "reported": ()}
    template = environment.from_string(
        '{% import "rebasely/diagram.html" as diagrams %}<!doctype html><meta charset="utf-8">'
        f'<link rel="stylesheet" href="{assets.STYLESHEET}"><script src="{assets.SCRIPT}"></script>'
        "{% for each in shown %}{{ diagrams.figure({'diagram': each, 'steps': ()}, write) }}{% endfor %}"
    )

    def show(shown):
        (tmp_path / "index.html").write_text(
            template.render(shown=shown, write={"href": lambda _: "#"}), "utf-8"
        )
        visit(page, (tmp_path / "index.html").as_uri())
        assert page.locator(".rb-diagram__error").all_text_contents() == []

    return show


def drawn(page, selector):
    """Each text, with its wrapped lines joined again."""
    return page.eval_on_selector_all(
        selector,
        """texts => texts.map(text => [...text.childNodes]
            .map(line => line.textContent).join(" ").replaceAll("\\u00a0", " "))""",
    )


def test_names_and_labels_are_drawn_and_listed_as_typed(page, show):
    typed = texts(seed=1)
    shown = []
    for start in range(0, len(typed), 30):
        architecture, flow = chain(typed[start : start + 30])
        shown.append(diagrams.component_map(architecture, architecture.components, title=flow.title))
        shown.append(diagrams.sequence(flow, architecture))
    show(shown)

    names = page.locator("[data-type=map] .rb-node text:not(.rb-caption)").all_text_contents()
    assert [name.replace("\N{NO-BREAK SPACE}", " ") for name in names] == typed
    assert drawn(page, "[data-type=flow] .rb-node text:not(.rb-caption)") == typed
    # Long labels wrap: at spaces and between wide characters, and a connection's after a hyphen too.
    steps = drawn(page, ".messageText")
    assert [re.findall("[^ -~]|[!-~]+", e) for e in steps] == [re.findall("[^ -~]|[!-~]+", e) for e in typed]
    labels = drawn(page, ".edgeLabel text")
    assert [each.replace(" ", "") for each in labels] == [each.replace(" ", "") for each in typed]
    assert page.locator(".rb-diagram__label").all_text_contents() == typed
    assert page.locator(".rb-diagram__text li > a:first-child").all_text_contents() == typed


def test_faulty_input_still_draws(page, show):
    components = {
        "a\nb": Component("a\nb", "", 1, "lambda", talks_to=(Connection("a\nb", "gone", "rpc", 1),)),
        "c": Component("c", "", 1, talks_to=(Connection("c", "c", "", 1),)),
    }
    architecture = Architecture("", components)
    steps = (Step("c", "gone", "", 1), Step("c", "c", "again", 1), Step("", "c", "who", 1))
    show(
        [
            diagrams.component_map(architecture, [], title="Empty"),
            diagrams.sequence(Flow("empty", "", ""), architecture),
            diagrams.component_map(architecture, ["a\nb", "c", "c", "gone"], title="Map"),
            diagrams.sequence(Flow("flow", "", "", steps=steps), architecture),
        ]
    )

    assert page.locator(".rb-diagram__empty").all_text_contents() == [
        "There are no components to draw.",
        "There are no steps to draw.",
    ]
    assert drawn(page, "[data-type=map] .rb-node text:not(.rb-caption)") == ["a b", "c"]
    assert page.locator(".rb-kind").all_text_contents() == [
        *("lambda", "Unknown kind"),
        *("Unknown kind", "Not in system.yaml"),
    ]
    assert page.locator(".message").count() == 3
