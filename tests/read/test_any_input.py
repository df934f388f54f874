"""Whatever a file holds, reading and checking it gives findings, never an exception."""

from html import escape
from pathlib import Path

from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.gfm import gfm_plugin

from mkdocs_rebasely._check import run_checks
from mkdocs_rebasely._model.base import Base
from mkdocs_rebasely._model.files import FileSet
from mkdocs_rebasely._model.findings import RULES
from mkdocs_rebasely._model.format import FormatRules
from mkdocs_rebasely._model.knowledge import Knowledge
from mkdocs_rebasely._model.nodes import Link
from mkdocs_rebasely._model.notes import Group, Note, Notebook
from mkdocs_rebasely._model.options import BaseOptions, Options
from mkdocs_rebasely._model.scope import Scope
from mkdocs_rebasely._project import Project
from mkdocs_rebasely._read.formats import read_base
from mkdocs_rebasely._read.markdown import parse_markdown
from mkdocs_rebasely._repo.cache import BuildCache
from mkdocs_rebasely._write.html.nodes import NodeWriter
from mkdocs_rebasely._write.links import PageLinks

SEEDS = {
    "kb/decisions/0001-a.md": (
        "---\nid: 0001-a\ntype: decision\nowner: [a, b]\nstatus: superseded\nsuperseded-by: [[0001-a]]\n"
        "reviewed: 1 Oct 2026\ndescribes: ['**']\n---\n# A [[index]]\n\n> [[0001-a#a|b]] [c](../index.md#L1)[^1]\n\n"
        "| a | b |\n|---|---|\n| [[x|y]] | ![i](/i.png) |\n\n- [x] <!-- c --> :tada:\n\n[^1]: [r]\n\n[r]: a%20b\n"
    ),
    "architecture/system.yaml": "components:\n  a: &a\n    kind: kv\n    owns: [x]\n    talks_to: [{to: b, via: c}, b]\n  b:\n    <<: *a\n",
    "architecture/views/v.yaml": "description: |\n  d\ncomponents: [a, 'b']\n",
    "architecture/flows/f.yaml": "title: t\nactors: [u]\nsteps:\n  - { from: u, to: a, label: l }\n",
    "workflows/ci.yml": "name: n\non: {push: }\njobs:\n  a: {needs: [b]}\n  b:\n",
}
PIECES = [
    *"[]{}:,-#&*!|>'\"\\%@`?<()^~\n\t \0\x85\u2028\ufeffé😀",
    *(
        "[[",
        "]]",
        "---\n",
        ": ",
        "\n  ",
        "- ",
        "<<: ",
        "*a",
        "<!--",
        "-->",
        "```",
        "!!int ",
        '"\\ud800"',
        "&#0;",
        "&#xD800;",
        "%00",
        "../",
    ),
]


class Files:
    def __init__(self, contents):
        self.contents, self.files = contents, FileSet(contents)

    def read(self, path, most):
        return self.contents[path][:most]

    def follow(self, folder):
        return folder


def as_html(text):
    note = Note("a", "a.md", "guide", "A", parse_markdown(text), "guides", "a")
    base = Base(
        "",
        FormatRules("notes"),
        Path("/r"),
        FileSet([]),
        notebook=Notebook(".", None, (note,), (Group("guides", "Guides"),)),
    )
    site = Project(Options(base.root)).site(Knowledge(base.root, (base,)))
    code = "<pre><code>{}</code></pre>\n".format
    return NodeWriter(PageLinks(site, "a.md"), lambda block, _: code(escape(block.code))).blocks(
        note.body.blocks, note
    )


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(["", *PIECES])) + text[start + draw(st.integers(0, 5)) :]
    return text.encode()


def check(contents):
    tree = Files({f".rebasely/{path}": content for path, content in contents.items()})
    base = read_base(tree, BaseOptions(Path("/r"), format="rebasely"), ".", BuildCache())
    return run_checks(Knowledge(base.root, (base,)), Options(base.root), Scope.ALL)


@settings(max_examples=200)
@given(st.fixed_dictionaries({path: damaged(text) | st.binary(max_size=8) for path, text in SEEDS.items()}))
def test_damaged_files_give_located_findings(contents):
    for finding in check(contents):
        assert finding.rule in RULES and finding.line >= 1 and finding.hint
        assert finding.message.encode()


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*PIECES, "a", "<b>", "<script>", "](", "javascript:"]), max_size=25).map(
        "".join
    )
)
def test_no_text_becomes_markup_of_its_own(text):
    html = as_html(text)
    assert not any(each in html for each in ("<b>", "<script", "<!--", 'href="javascript'))


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                "a",
                "b c",
                " ",
                "    ",
                "\t",
                "\n",
                "\n",
                "\n\n",
                "> ",
                "- ",
                "1. ",
                "===",
                "www.w.ww",
                "\\",
                "http://a.b",
                "`",
                "---",
                "|",
                "*",
                "#",
                "[r]: u",
                "[r]",
            ]
        ),
        max_size=20,
    ).map("".join)
)
def test_the_tree_gives_the_html_that_markdown_it_does(text):
    plain = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False}).use(gfm_plugin)

    def tree(html):
        page = BeautifulSoup(html, "html.parser")
        for each in page.select("a, h1, h2, h3, h4, h5, h6"):
            each.attrs = {}
        return str(page).replace("<blockquote>\n", "<blockquote>")

    assert tree(as_html(text)) == tree(plain.render(text))


@given(
    st.from_regex(r"[a-z0-9]{1,8}(-[a-z]{1,4})?", fullmatch=True),
    st.sampled_from(["", "> ", "- ", "## ", "x\n"]),
    st.integers(0, 3),
)
def test_a_wiki_link_is_found_on_its_line_and_never_in_code(name, before, blank_lines):
    (link,) = parse_markdown(
        "\n" * blank_lines + f"{before}`[[{name}]]` \\[[{name}]] [[{name}]]\n\n        [[{name}]]"
    ).links
    assert isinstance(link, Link)
    assert (link.target, link.line) == (name, 1 + blank_lines + before.count("\n"))
