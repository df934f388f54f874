"""What another host makes of our Markdown is what our own site shows."""

import random
import re
from pathlib import Path
from urllib.parse import unquote

import markdown
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.gfm import gfm_plugin
from zensical.config import DEFAULT_MARKDOWN_EXTENSIONS

from mkdocs_rebasely._model.base import Base, Origin
from mkdocs_rebasely._model.files import FileSet
from mkdocs_rebasely._model.format import FormatRules
from mkdocs_rebasely._model.knowledge import Knowledge
from mkdocs_rebasely._model.notes import Group, Note, Notebook
from mkdocs_rebasely._model.options import Options
from mkdocs_rebasely._pages.addresses import UrlStyle
from mkdocs_rebasely._pages.forge import Forge
from mkdocs_rebasely._pages.outline import Outline
from mkdocs_rebasely._pages.site import Site
from mkdocs_rebasely._read.markdown import parse_markdown
from mkdocs_rebasely._write.html import nodes as html_nodes
from mkdocs_rebasely._write.links import PageLinks
from mkdocs_rebasely._write.markdown import syntax as text
from mkdocs_rebasely._write.markdown.nodes import NodeWriter
from mkdocs_rebasely._write.markdown.source import resolved_source

HERE = "kb/guides/here.md"
# Less those that only turn text into symbols or links.
EXTENSIONS = {
    name: settings
    for name, settings in DEFAULT_MARKDOWN_EXTENSIONS.items()
    if name.removeprefix("pymdownx.")
    not in ("emoji", "smartsymbols", "magiclink", "superfences", "highlight")
} | {"tables": {}, "toc": {}, "pymdownx.superfences": {}, "pymdownx.highlight": {"use_pygments": False}}
ZENSICAL = markdown.Markdown(extensions=list(EXTENSIONS), extension_configs=EXTENSIONS)
GITHUB = MarkdownIt("commonmark").use(gfm_plugin)
HOSTS = {"github": GITHUB.render, "zensical": lambda source: ZENSICAL.reset().convert(source)}
each_host = pytest.mark.parametrize("host", HOSTS)

HOSTILE = [
    *"\\`*_{}[]()<>#+-.!|~^$=&:?/\"' a1é概",
    *(
        "<img src=x onerror=f()>",
        "<script>",
        "</div>",
        "<!--",
        "-->",
        "&lt;",
        "&#60;",
        "{: onclick=f() }",
        "1. ",
    ),
    *(
        "[x](javascript:f())",
        "**",
        "~~",
        "==",
        "++",
        "!!! ",
        "??? ",
        "```",
        "[^1]",
        "[[other]]",
        "\\(x\\)",
        "\n",
    ),
]
LINKS = [
    *(
        "[[other]]",
        "[[other#Reads & writes]]",
        "[[other|a label]]",
        "[[other\\|b]]",
        "[[nothing]]",
        "![[other]]",
    ),
    *("[x](other.md)", "[*y* z](other.md#reads--writes)", '[t](<other.md> "a \\" (tip)")', "[w](\nother.md)"),
    *(
        "[code](../../src/a.ts#L1)",
        "[`src/a.ts`](/src/a.ts)",
        "[gone](no.md)",
        "![i](i.png)",
        "[![i](i.png)](other.md)",
    ),
    *(
        "`[[other]]`",
        "`[x](other.md)`",
        "\\[[other]]",
        "[out](https://example.com/a_(b))",
        "[ref]",
        "[q][ref]",
        "[^n]",
    ),
]
WORDS = [
    "word",
    "é",
    "*em*",
    "**strong**",
    "<b>",
    "a_b",
    "]",
    "[",
    "(p)",
    "&amp;",
    "`<i>`",
    "\\|",
    "<!-- [[other]] -->",
]
BLOCKS = [
    *("{0}", "{0}\n{1}", "## {0}", "> {0}\n> {1}", "- {0}\n  - {1}\n- {2}", "1. {0}\n\n   {1}", "- [x] {0}"),
    *("> - {0}\n>   {1}", "| a | b |\n|---|--:|\n| {0} | {1} |\n| {2} | {0} |", "```\n{0}\n```", "    {0}"),
    *("- ```sh\n  {0}\n\n  <b>\n  ```", "{0}\n===", "-\t{0}\n\t{1}", "{0}  \n{1}", "> ```\n> {0}\n> ```"),
]


def site_with(source, forge="https://github.com/example/app"):
    def note(id, title, markdown):
        return Note(
            id, f"kb/guides/{id}.md", "guide", title, parse_markdown(markdown), "guides", f"guides/{id}"
        )

    notes = (note("here", "Here", source), note("other", "An <b> | *other*", "# T\n## Reads & writes"))
    files = FileSet(["src/a.ts", "kb/guides/i.png", *(each.path for each in notes)])
    notebook = Notebook("kb", None, notes, (Group("guides", "Guides"),))
    base = Base(
        "",
        FormatRules("rebasely", has_exact_links=True),
        Path("/repo"),
        files,
        notebook=notebook,
        origin=Origin(forge),
    )
    outline = Outline(Knowledge(base.root, (base,)), Options(base.root))
    return Site(outline, (), {base: Forge.of(base)}), notes[0]


def written(source):
    """As an export has it."""
    site, note = site_with(source)
    return NodeWriter(PageLinks(site, HERE, "export"), note).blocks(note.body.below_title)


def copied(source, **options):
    """As its Markdown copy has it."""
    site, note = site_with(source, **options)
    return resolved_source(PageLinks(site, HERE, "copy"), note, lambda *_: "")


def on_our_site(source):
    site, note = site_with(source)
    links = PageLinks(site, HERE, "html", UrlStyle.MARKDOWN)
    writer = html_nodes.NodeWriter(links, lambda block, _: GITHUB.render(text.fence("", block.code)))
    return writer.blocks(note.body.below_title, note)


def substance(html):
    """The words, the addresses and the nesting of a page."""
    page = BeautifulSoup(html, "html.parser")
    for each in page.select(".footnote-backref, .footnote-ref, .markdown-alert-title, td:empty"):
        each.decompose()
    addresses = [unquote(each.get("href") or each["src"]) for each in page.select("a[href], img[src]")]
    nesting = [
        [
            parent.name
            for parent in (each, *each.parents)
            if parent.name in ("li", "td", "pre", "blockquote", "h2")
        ]
        for each in page.select("li, td, pre, blockquote, h2")
    ]
    assert not page.select("b, i, script, [onerror], [onclick]"), html
    return "".join(page.get_text().split()).replace("(missing)", ""), addresses, nesting


def documents(count):
    for seed in range(count):
        pick = random.Random(seed)
        parts = []
        for _ in range(pick.randint(1, 3)):
            phrases = (" ".join(["so", *pick.choices(LINKS + WORDS, k=pick.randint(1, 4))]) for _ in range(3))
            parts.append(pick.choice(BLOCKS).format(*phrases))
        parts += pick.choice([[], [], ["[ref]: other.md"], ["[^n]: See [[other]].", "Noted.[^n]"]])
        yield "# Here\n\n" + "\n\n".join(parts) + "\n"


@each_host
def test_any_text_shows_as_typed_wherever_it_stands(host):
    pick = random.Random(1)
    for _ in range(150):
        typed = "".join(pick.choices(HOSTILE, k=pick.randint(1, 6)))
        if not typed.strip():
            continue
        escaped = text.escape(typed)
        places = (
            escaped,
            text.heading(2, escaped),
            text.bullets([escaped]),
            text.table([escaped], [[text.code(typed)]]),
            text.link(escaped, "a.md", typed),
        )
        page = BeautifulSoup(HOSTS[host](text.blocks(*places)), "html.parser")
        shown = [each.get_text() for each in page.select("p, h2, li, th, td")] + [page.a["title"]]
        assert [each.split() for each in shown] == [typed.split()] * 7, typed
        assert not page.select("img, script, em, strong, [onclick]"), typed


@each_host
def test_an_exported_note_shows_what_our_site_shows(host):
    for source in documents(100):
        assert substance(HOSTS[host](written(source))) == substance(on_our_site(source)), source


def test_a_copy_reads_as_its_note_with_every_link_resolved():
    reader = MarkdownIt("commonmark", {"html": False}).use(gfm_plugin)
    for source in documents(300):
        assert substance(reader.render(copied(source))) == substance(on_our_site(source)), source


def test_every_link_knows_where_it_is_written():
    for source in documents(300):
        body, lines = parse_markdown(source, 5), source.split("\n")
        for link in (*body.links, *body.web_links):
            line, column, end_line, end_column = link.span
            typed = "\n".join([*lines[line - 5 : end_line - 5], lines[end_line - 5][:end_column]])[column:]
            whole = typed.replace("\\|", "|").replace("[q][ref]", "[ref]")
            known = [each.replace("\\|", "|") for each in (*LINKS, "[[other]]")]
            assert whole in known or re.fullmatch(r"\[w\]\(\n[\s>]*other.md\)|\[.*\]\[ref\]", whole), source


@pytest.mark.parametrize(
    ("source", "copy"),
    [
        ("Keep  _my_   <b>, [[other|this]].", "Keep  _my_   <b>, [this](other.md)."),
        ("Wow![[other|this]]", "Wow\\![this](other.md)"),
        ("Shown<!-- private -->.", "Shown."),
        ("[a][r]\n\n[r]: other.md", "[a](other.md)"),
        ("See [this](../../src/a.ts#L1).", "See this (`src/a.ts#L1`)."),
        ("See [*this*](../../src/a.ts).", "See *this* (`src/a.ts`)."),
        ("[[nothing]] and [gone](no.md)", "nothing (missing) and gone (missing)"),
        ("```\nnever closed", "```\nnever closed\n```"),
        ("Title\n=====\nText", "Text"),
        ("<kbd>$5</kbd> {x} a|b\n\n```py\nif d[k]: pass # <!--\n```",) * 2,
        (
            "<!-- a -->\n\n# T\n\n<!--\nb\n-->\n\n<i> [a][r]\n\n[r]: https://example.com",
            "<i> [a](https://example.com)",
        ),
        ("![a<!-- private -->](i.png)\n\n[^unused]: Private.", "![a](../_images/ccb363/i.png)"),
    ],
)
def test_copies_without_a_forge(source, copy):
    assert copied(source, forge="") == copy


@each_host
@pytest.mark.parametrize(
    "source",
    [
        "<script>f()</script>\n\n<div onclick=f()>\n\n*a*\n\n</div>",
        "[x](javascript:f()) <javascript:f()> ![x](javascript:f())",
        "*a*{: onclick=f() }\n{: onclick=f() }",
        "```{onclick=f()}\n</code><script>\n```",
        "````\n```\n<script>\n```\n````",
        "`a` `<script>` ``<b>`<b>`` `\\`<b>`",
        "You need:\n- node\n  - git\n* make\n\n1) one",
        "> a\n\n> b",
        "Term\n: not a definition\n\n!!! note\n\n\\$a$ and \\$b$",
    ],
)
def test_what_is_text_here_is_text_there(host, source):
    assert substance(HOSTS[host](written(source))) == substance(on_our_site(source))


def test_every_heading_keeps_its_anchor_under_python_markdown():
    source = (
        "## Reads & writes\n## 概要\n## Notes\n## Notes\n## [[other]]\n## C#\n## `a_b` - c\n## Plain words"
    )
    page = BeautifulSoup(HOSTS["zensical"](written(source)), "html.parser")
    holders = [page.find(id=anchor) for anchor in parse_markdown(source).anchors]
    assert [each.find_parent("h2") or each for each in holders] == page.select("h2")
    assert written(source).endswith("\n## Plain words")


def test_any_text_can_be_written_in_every_way_and_no_comment_comes_out():
    pieces = [
        *HOSTILE,
        *LINKS,
        "\n\n",
        "\n> ",
        "\n- ",
        "\n[r]: a.md",
        "\n[^1]: ",
        "\t",
        "\n|-|\n",
        "<!-- SECRET -->",
    ]
    for seed in range(600):
        source = "".join(random.Random(seed).choices(pieces, k=14))
        shown = on_our_site(source)
        assert "SECRET" in shown or "SECRET" not in written(source) + copied(source), source


def test_deep_nesting_does_not_overflow_the_stack():
    assert "deep" in written("> " * 100 + "**" * 1000 + "deep" + "**" * 1000)
