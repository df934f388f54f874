"""An Obsidian vault, the HTML that GitHub allows, and math."""

import random
import re
from functools import partial

import markdown
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from browser import axe_violations
from crawl import dead_links
from helpers import Repo, text_of

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010806000000"
    "1f15c4890000000d49444154789c6360000002000100"
    "5c2d4a9e0000000049454e44ae426082"
)
HOST = """\
---
up: "[[Queues]]"
related: [[ops/c]]
rating: 7
tags: [ops]
---
One ==marked **word**== and a == b. #idea
Second line ![[chart.png|300]], [[target#^rule]] and ![[target]] in a line.
![[target#Part]]

![[target#^table]]

> [!info] With [[target|a link]]
> Body.

> [!tip]- Folded
> Hidden.

> [!warning]
> Plain.

> ## Quoted

| A | B |
|---|---|
| one<br>two | H<sub>2</sub>O <user> |

<details open onclick="x()">
<summary>More <b>here</b></summary>

- An item
</details>

<p align="center"><a href="target.md"><img src="files/chart.png" width="50" alt="Chart" onerror="x()"></a></p>
<iframe src="https://example.com/v?x=1"></iframe>

```dataview
LIST FROM #ops
```

![[Books.base]]
"""
FILES = {
    ".obsidian/templates.json": '{"folder": "Forms"}',
    "Forms/daily.md": "{{date}}",
    "host.md": HOST,
    "target.md": "# Target\n\nKeep it short. ^rule\n\n| T |\n|---|\n| cell |\n\n^table\n\n## Part\n\nIn the part.",
    "Queues.md": "Intro.\n\n# Pros\n\nFast.",
    "Late.md": "[[Queues]]\n\n# Late\n\nText.",
    "files/chart.png": PNG,
    "Books.base": "views: []",
    "ops/b.md": "[c](ops/c.md), [[setup]] and ![](chart.png)",
    "ops/c.md": "C",
    "ops/setup.md": "Near",
    "web/setup.md": "Far",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("vault")).write({f"v/{name}": each for name, each in FILES.items()})
    repo.log = (
        repo.configure({"format": "notes", "root": "v"}, repo_url="https://example.com/a/b").build().output
    )
    assert dead_links(repo.site) == []
    return repo


@pytest.fixture
def body(built):
    return built.page("kb/host/").select_one(".rb-body")


def test_highlights_images_and_links_to_blocks(body, built):
    first = body.p
    assert text_of(first) == "One marked word and a == b. #idea Second line , Target and Target in a line."
    assert (text_of(first.mark), bool(first.br), first.img["width"]) == ("marked word", True, "300")
    assert first.a["href"] == "../target/#%5Erule"
    assert text_of(built.page("kb/target/").find(id="^rule").parent) == "Keep it short."


def test_a_section_and_a_block_are_embedded(body):
    assert [text_of(each) for each in body.select(".rb-embed")][:2] == [
        "Target › Part In the part.",
        "Target T cell",
    ]
    assert "!" not in body.get_text()


def test_callouts_have_their_kinds_titles_and_folds(body):
    found = [
        (e.name, e["class"][1][15:], text_of(e.select_one(".markdown-alert-title")))
        for e in body.select(".markdown-alert")
    ]
    assert found == [
        ("div", "note", "With a link"),
        ("details", "tip", "Folded"),
        ("div", "warning", "Warning"),
    ]
    assert not body.select_one("details.markdown-alert").has_attr("open")


def test_html_shows_as_on_github(body):
    assert [each.decode_contents() for each in body.select(".rb-body > table td")] == [
        "one<br/>\ntwo",
        "H<sub>2</sub>O &lt;user&gt;",
    ]
    details = body.select_one("details:not([class])")
    assert (details.attrs, text_of(details.summary), text_of(details.li)) == (
        {"open": ""},
        "More here",
        "An item",
    )
    image = body.select_one("p[align=center] > a[href='../target/'] > img")
    assert sorted(image.attrs) == ["alt", "src", "width"]
    assert text_of(body.select_one("a[href^='https://example.com/v']")) == "https://example.com/v"


def test_properties_show_and_their_links_are_backlinks(built):
    facts = {text_of(each.dt): text_of(each.dd) for each in built.page("kb/host/").select(".rb-facts > div")}
    assert facts.items() >= {"Up": "Queues", "Related": "c", "Rating": "7", "Tags": "ops, idea"}.items()
    assert "host Up: Queues" in text_of(built.page("kb/Queues/").select_one(".rb-backlinks"))


def test_links_start_at_the_vaults_top_or_take_the_nearer_note(built):
    body = built.page("kb/ops/b/").select_one(".rb-body")
    assert [each["href"] for each in body.select("a")] == ["../c/", "../setup/"] and body.img["src"]


def test_titles_contents_and_templates(built):
    assert [text_of(each) for each in built.page("kb/Queues/").select("h1")] == ["Queues", "Pros"]
    assert [text_of(each) for each in built.page("kb/Late/").select("h1")] == ["Late"]
    assert "Quoted" not in text_of(built.page("kb/host/").select_one(".rb-column"))
    assert not list(built.site.rglob("daily*"))


def test_what_we_cant_run_shows_as_source_or_a_link_with_one_notice(built, body):
    assert "LIST FROM #ops" in body.get_text() and body.select_one("a[href$='/v/Books.base']")
    assert built.log.count("info[unsupported]") == 1


def test_lists_are_filtered_by_tag_and_axe_finds_nothing(built, page, serve):
    page.goto(serve(built.site) + "kb/notes/")
    page.get_by_label("Tag").select_option("idea")
    assert page.locator("tbody a").all_text_contents() == ["host"]
    page.goto(serve(built.site) + "kb/host/")
    assert axe_violations(page, ".rb-page") == []


def test_mv_follows_properties_embeds_and_html(repo):
    text = '---\nup: "[[@]]"\n---\n![[@#Part]]\n\n<a href="@.md">x</a> %% [[@]] %%'
    repo.write({"v/a.md": text.replace("@", "old"), "v/old.md": "## Part"}).configure(
        {"format": "notes", "root": "v"}
    )
    assert repo.cli("mv", "old", "new").code == 0
    assert (repo.root / "v/a.md").read_text() == text.replace("@", "new")


PIECES = [
    *(
        "<div>",
        "</div>",
        "<details>",
        "</details>",
        "<table>",
        "<td>",
        "<li>",
        "<p>",
        "</p>",
        "<b>",
        "</b>",
        "<pre>",
    ),
    *(
        "<script>run()</script>",
        "<style>*{}</style>",
        "<svg onload=run()>",
        "<form action=x>",
        "<base href=x>",
    ),
    *("<img src=x onerror=run()>", '<img src="javascript:run()">', '<a href="javascript:run()">', "</a>"),
    *('<a href=" JaVa&#x09;script:run()">', '<a href="data:text/html,x">', '<a name="__drawer">', "<math>"),
    *(
        '<iframe src="javascript:run()">',
        "<iframe srcdoc='<script>run()</script>'>",
        '<p style="position:fixed">',
    ),
    *(
        '<abbr title="\'><script>run()</script>">',
        "<!--",
        "-->",
        "$<script>$",
        "`<script>`",
        "\n\n    <script>\n\n",
        "$$",
        "==",
        "%%",
        "![[",
        "]]",
        " ^a",
    ),
    *("\n", "\n\n", "\n> ", "\n- ", "\n> [!tip]- ", "\n# ", "\n| a |\n|-|\n|", "*", "`", "[", "](x)", "text"),
]


def test_no_mix_of_html_gets_script_or_style_into_a_page_or_an_export(repo):
    rng = random.Random(0)
    repo.write({f"v/n{n}.md": "".join(rng.choices(PIECES, k=14)).encode() for n in range(250)})
    repo.configure({"format": "notes", "root": "v", "fail_on_error": False}).build("--clean")
    assert repo.cli("export", "site/out").code == 0
    bodies = [repo.page(f"kb/n{n}/").select_one(".rb-body") for n in range(250)]
    hosts = (
        MarkdownIt().enable("table").render,
        partial(markdown.markdown, extensions=["fenced_code", "tables"]),
    )
    exported = (host(each.read_text()) for each in repo.site.glob("out/kb/n*.md") for host in hosts)
    tags = [
        tag
        for each in (*bodies, *(BeautifulSoup(e, "html.parser") for e in exported))
        for tag in each.find_all()
    ]
    assert {"details", "td", "abbr"} <= {tag.name for tag in tags}
    assert not {"script", "style", "svg", "form", "base", "iframe", "math"} & {tag.name for tag in tags}
    for name, value in (pair for tag in tags for pair in tag.attrs.items()):
        assert not name.startswith("on") and name != "srcdoc" and "fixed" not in value and value != "__drawer"
        assert name not in ("href", "src") or not re.match(
            r"\s*(?:java\s*script|data):", value, re.IGNORECASE
        )


def test_a_rebasely_folder_shows_html_and_a_vaults_syntax_as_text(repo):
    text = "<b>a</b> ==b== %% c %% ^d"
    repo.note("a", text).build()
    assert text_of(repo.page("kb/guides/a/").select_one(".rb-body p")) == text


def test_math_is_typeset_and_loaded_only_where_it_is_used(repo, page, serve):
    text = "Take $a*b + c*d$ or $`e_1`$. Not \\$x$. From $5 to $10 and $HOME/$USER.\n$$\n- x^2\n$$\n\n```math\n\\frac{1}{2}\n```\n\n$\\href{javascript:x}{y}$"
    repo.note("a", text).note("b").build()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(serve(repo.site) + "kb/guides/b/", wait_until="networkidle")
    assert not any("temml" in each for each in asked)
    page.goto(serve(repo.site) + "kb/guides/a/")
    page.locator("math mfrac").wait_for()
    assert page.locator("math").all_text_contents() == ["a∗b+c∗d", "e1", "−x2", "12"]
    assert "Not $x$. From $5 to $10 and $HOME/$USER." in page.locator(".rb-body").text_content()
    assert page.locator(".rb-math [href]").count() == 0
