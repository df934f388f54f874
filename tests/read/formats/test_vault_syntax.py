"""Links and syntax that Obsidian, GitLab and MkDocs add to Markdown, in every output."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawl import dead_links
from helpers import Repo, files_with, text_of
from mkdocs_rebasely._model.format import FormatRules
from mkdocs_rebasely._model.nodes import CodeBlock, Math, inlines_of, leaves
from mkdocs_rebasely._read.markdown import parse_markdown
from mkdocs_rebasely._read.markdown.positions import Positions

TARGET = "# T\n\n## One\n\n### Sub\n\nFirst.\n\n## Two\n\nIn two.\n\n### Sub\n\nSecond.\n\n## A:B {#Own}\n\nLast. ^end"
HOST = """\
[[_TOC_]]

![x](T.md#Two)

![](T.md#^end)

See [[T]](A2), [[T#Two#Sub]], [[T#A B]], [[T#Own]], ![](T.md), ![](plan.pdf) and [[1]](https://example.com).

Said^[A *remark* on [[T]] and [[Diary|a day]], <script>x</script> %% zqsecret %%] and more.[^a]

- [?] asked
- [1] cited

![250](https://example.com/a.png)

![](Diary.md)

![](Diary.md#zqsecret) in a line. %% ^[zqsecret] %%

[^a]: Plain.
"""
OPTIONS = {"format": "notes", "root": "v"}


def parse(text):
    return parse_markdown(text, syntax=FormatRules("notes").syntax)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    diary = "---\nprivate: true\n---\n# zqsecret\n\nzqsecret"
    files = {"v/host.md": HOST, "v/T.md": TARGET, "v/Diary.md": diary, "v/files/plan.pdf": "%PDF"}
    repo = Repo(tmp_path_factory.mktemp("vault")).write(files)
    repo.configure(OPTIONS, repo_url="https://example.com/a/b").build()
    assert dead_links(repo.site) == []
    assert repo.cli("export", "site/out").code == 0
    return repo


def test_the_page(built):
    body = built.page("kb/host/").select_one(".rb-body")
    assert [text_of(embed) for embed in body.select(".rb-embed")] == [
        "x T › Two In two. Sub Second.",
        "T Last.",
    ]
    line = next(paragraph for paragraph in body.select("p") if text_of(paragraph).startswith("See"))
    assert text_of(line) == "See T(A2), T › Sub, T › A:B, T › A:B, T, plan.pdf and [1]."
    assert [link["href"] for link in line.select("a")][:5] == [
        f"../T/{anchor}" for anchor in ("", "#sub-1", "#own", "#own", "")
    ]
    assert [text_of(item)[:-3] for item in body.select(".footnote-item")] == [
        "A remark on T and a day, <script>x</script>",
        "Plain.",
    ]
    assert [(text_of(item), bool(item.select("[checked]"))) for item in body.select("ul > li")] == [
        ("asked", True),
        ("[1] cited", False),
    ]
    assert body.img["width"] == "250" and "TOC" not in body.get_text()
    assert built.findings("missing-file", "missing-note", "missing-heading", **OPTIONS) == []


def test_the_copy_and_the_export(built):
    copy = next(
        path for path in built.site.glob("kb/host*") if path.is_file() or (path / "index.md").exists()
    )
    copy = (copy if copy.is_file() else copy / "index.md").read_text()
    export = (built.site / "out/kb/host.md").read_text()
    for text in (copy, export):
        assert "> In two." in text and "#sub-1" in text and ")(A2)" in text
        assert "TOC" not in text and "![](" not in text.replace("![](https", "")
    assert "Said^[A *remark* on [T](" in copy and "- [?] asked" in copy
    assert "Said[^1] and more.[^2]" in export and "[^1]: A *remark* on [T](T.md)" in export
    assert "- [x] asked" in export and "<script" not in export
    assert '## A:B<a id="own"></a>' in (built.site / "out/kb/T.md").read_text()


def test_nothing_private_shows(built):
    assert files_with(built.site, "zqsecret") == files_with(built.site, "Diary") == []


def test_mv_mends_them(repo):
    text = "![x](@.md#Two)\n\n[[@]](A2) ![](@#Two) said^[see [[@#Two#Sub]] and [it](@.md)]\n\n- [?] [[@]]\n\n## [[@]] {#a}"
    repo.write({"v/a.md": text.replace("@", "T"), "v/T.md": TARGET}).configure(OPTIONS)
    assert repo.cli("mv", "T", "U").code == 0
    assert (repo.root / "v/a.md").read_text() == text.replace("@", "U")


def test_a_name_means_the_note_itself_and_a_file_before_an_alias(repo, read):
    files = {
        "web/Cache.md": "[[Cache#Limits]] [[Deploy]] [[Ship]]\n\n## Limits",
        "db/Cache.md": "",
        "ops/Deploy.md": "",
    }
    repo.write(files | {"web/Release.md": "---\naliases: [Deploy, Ship]\n---\n"})
    assert read(format="notes").links("web/Cache") == ["web/Cache", "ops/Deploy", "web/Release"]


@pytest.mark.parametrize(
    ("fragment", "anchor"), [("One#Sub", "sub"), ("T#Two#sub", "sub-1"), ("Three#Sub", ""), ("Sub#Two", "")]
)
def test_a_path_of_headings(fragment, anchor):
    assert parse(TARGET).anchor(fragment) == anchor


@pytest.mark.parametrize(
    "start",
    [
        "- item\n$$\na\n+ b\n$$",
        "1. item\n   - inner\n$$\na\n\n+ b\n$$",
        "- item\n  $$\na\n+ b\n  $$",
        "- item\n  $$\n  a\n  + b\n  $$",
        "- item $$\na + b\n$$",
        "> quote\n$$\na + b\n$$",
        "So $$\na + b\n$$",
        "Type `$$`:\n$$\na\n+ b\n$$",
    ],
)
def test_a_formula_ends_where_it_closes(start):
    formulas = []
    for leaf in leaves(parse(f"{start}\n\nProse.\n\n$$\nc\n$$\n").blocks):
        formulas += [leaf.code] if isinstance(leaf, CodeBlock) else []
        formulas += [node.tex for node in inlines_of(leaf) if isinstance(node, Math)]
    assert [" ".join(formula.split()) for formula in formulas] == ["a + b", "c"]


PIECES = [
    "^[",
    "]",
    "[",
    "[[T]]",
    "![x](T.md)",
    "(a)",
    "*",
    "==",
    "`",
    "\n",
    "\n\n",
    "\n- [?] ",
    "\n# ",
    " {#a}",
]
PIECES += [
    "%% secret %%",
    "<b>",
    "<div>",
    " https://example.com/a",
    " word ",
    "[^a]",
    "\n\n[^a]: ",
    " ^id",
    "$$",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_links_know_their_places_in_any_mix(text):
    body = parse(text.replace("`", "`c`"))
    for link in (link for link in body.links if link.target in ("T", "T.md")):
        start, end = Positions(body.source, 1).offsets(link.span)
        assert link.kind != "wiki" or body.source[start:end].strip("![]") == "T"
        assert link.image_form != "note" or body.source[start:end] == "![x](T.md)"
    assert "secret" not in repr(body.blocks)
