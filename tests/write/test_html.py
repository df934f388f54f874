"""A note renders as a README does, with no configuration."""

import pytest

from helpers import Repo, text_of

CASES = {
    "nested": "- tools\n  - node",
    "interrupting": "You need:\n- node\n- git",
    "alert": "> [!WARNING]\n> Deletes the bucket.",
    "task": "- [x] drop ~~v1~~, see https://example.com and www.example.org",
    "anchors": "## Reads & writes\n## 概要\n## Notes\n## Notes\n## हिन्दी\n## `__config`\n\n[a](#reads--writes) [b](#概要) [c](#notes-1)",
    "typed-anchors": "## :rocket: Launch\n## Area m²\n## Size m²\n## Size m\n\n[a](#rocket-launch) [c](#area-m²) [[typed-anchors#Area m²|d]]",
    "footnote-case": "One[^Note] and two[^NOTE].\n\n[^note]: Its source.\n[^unused]: Never shown, nor [[checked]].",
    "site-page": "[page](../../../docs/a/guide.md#setup) [lines](../../../docs/a/guide.md#L1) [hidden](/docs/private.md)",
    "html": "Returns Promise<Blob> for <repo>.\n\n<div onclick=f()>block</div>\n\n[x](javascript:f())",
    "comments": "<!-- one -->\nSeen <!-- two --> too.\n<!--\nthree\n\n--> After.\n\n`<!-- code -->` <!-- open",
    "footnote": "A claim.[^1] :tada: at 10:30:45, `:tada:`\n\n[^1]: Its source.",
    "code": "```python title=x\nif a < b: pass\n```\n\n```no-such-language\n\n<b>\n```",
    "table": "| a | b |\n|---|---|\n| [[nested]] | 1 |\n| [[nested\\|escaped]] | 2 |\n| [[nested|bare]] | 3 |",
    "wiki": "[[anchors]], [[anchors|a label]], [[anchors#notes-1]], [[anchors#Reads & writes|x]], `[[anchors]]`, [[[anchors]]](https://example.com)",
    "macros": '{{ 1 + 1 }} {% raw %}\n\n--8<-- "mkdocs.yml"\n\nText\n{: onclick=f() }',
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("markdown"))
    for id, text in CASES.items():
        repo.write(
            {
                f".rebasely/kb/guides/{id}.md": f"---\nid: {id}\ntype: guide\nowner: a\n---\n# The {id}\n\n{text}\n"
            }
        )
    repo.write({"docs/index.md": "# Home", "docs/a/guide.md": "# Guide\n## Setup", "docs/private.md": "# No"})
    repo.configure(
        exclude_docs="private.md",
        repo_url="https://example.com/a/b",
        markdown_extensions=[
            "attr_list",
            "pymdownx.snippets",
            {"pymdownx.highlight": {"pygments_lang_class": True}},
        ],
    )
    repo.build()
    return repo


@pytest.fixture
def body(site):
    return lambda id: site.page(f"kb/guides/{id}/").select_one(".rb-body")


def test_lists_keep_their_structure(body):
    assert text_of(body("nested").select_one("ul > li > ul > li")) == "node"
    assert [text_of(each) for each in body("interrupting").select("p, ul > li")] == [
        "You need:",
        "node",
        "git",
    ]


def test_an_alert_is_a_callout(body):
    assert text_of(body("alert").select_one(".markdown-alert-warning")) == "Warning Deletes the bucket."


def test_task_lists_strikethrough_and_autolinks(body):
    item = body("task").li
    assert item.input.has_attr("checked") and text_of(item.s) == "v1"
    assert [each["href"] for each in item.select("a")] == ["https://example.com", "http://www.example.org"]


def test_anchors_are_githubs_and_fill_the_table_of_contents(site, body):
    anchors = ["reads--writes", "概要", "notes", "notes-1", "हिन्दी", "user-content-__config"]
    assert [each["id"] for each in body("anchors").select("h2")] == anchors
    assert [each["href"] for each in body("anchors").select("p a")] == ["#reads--writes", "#概要", "#notes-1"]
    contents = site.page("kb/guides/anchors/").select(".md-sidebar--secondary .md-nav a")
    assert [each["href"] for each in contents] == [f"#{each}" for each in anchors]
    assert text_of(contents[0]) == "Reads & writes"


def test_a_heading_has_only_githubs_anchor(body):
    page = body("typed-anchors")
    anchors = [element["id"] for element in page.select("h2, h2 [id]")]
    assert anchors == ["rocket-launch", "area-m", "size-m", "size-m-1"]
    links = ["#rocket-launch", "#area-m", "./#area-m"]
    assert [each["href"] for each in page.select("p a")] == links


def test_a_footnote_is_found_in_any_letter_case(body):
    note = body("footnote-case")
    assert [each["href"] for each in note.select("sup a")] == ["#fn1", "#fn1"]
    assert text_of(note.select_one(".footnotes")) == "Its source. ↩\ufe0e ↩\ufe0e"


def test_a_link_to_a_published_page_leads_to_that_page(site, body):
    on_forge = "https://example.com/a/b/blob/main/docs"
    others = [f"{on_forge}/a/guide.md?plain=1#L1", f"{on_forge}/private.md"]
    assert [each["href"] for each in body("site-page").select("a")] == ["../../../a/guide/#setup", *others]
    assert "[page](../../a/guide/#setup)" in (site.site / "kb/guides/site-page.md").read_text()
    assert site.cli("export", "out").code == 0
    assert "[page](../../a/guide.md#setup)" in (site.root / "out/kb/guides/site-page.md").read_text()


def test_a_faulty_template_is_named_with_its_line(repo):
    repo.note("a").write({"overrides/rebasely/note-header.html": "<p>\n{{ base.name }}</p>"})
    result = repo.configure(theme={"custom_dir": "overrides"}).mkdocs("build")
    assert result.code == 1 and "note-header.html:2: 'base' is undefined" in result.output


def test_raw_html_is_text(body):
    assert text_of(body("html")) == " ".join(CASES["html"].split())
    assert {each.name for each in body("html").find_all()} == {"p"}


def test_a_comment_does_not_show_and_takes_nothing_with_it(body):
    assert text_of(body("comments")) == "Seen too. After. <!-- code --> <!-- open"


def test_footnotes_and_emoji(body):
    note = body("footnote")
    assert text_of(note.p) == "A claim.[1] 🎉 at 10:30:45, :tada:"
    assert "Its source." in text_of(note.select_one(note.sup.a["href"]))


def test_code_is_highlighted_with_the_sites_settings(body):
    python, unknown = body("code").select(".highlight")
    assert "language-python" in python["class"] and text_of(python.select_one(".k")) == "if"
    assert unknown.get_text() == "\n<b>\n"


def test_a_pipe_in_a_link_shifts_no_column(body):
    rows = [[text_of(cell) for cell in row.select("td")] for row in body("table").select("tbody tr")]
    assert rows == [["The nested", "1"], ["escaped", "2"], ["bare", "3"]]
    assert len(body("table").select("td a")) == 3


def test_wiki_links_show_titles(body):
    assert [(text_of(each), each["href"]) for each in body("wiki").select("a")] == [
        ("The anchors", "../anchors/"),
        ("a label", "../anchors/"),
        ("The anchors › Notes", "../anchors/#notes-1"),
        ("x", "../anchors/#reads--writes"),
        ("[[anchors]]", "https://example.com"),
    ]


def test_the_sites_extensions_do_not_apply(body):
    assert text_of(body("macros")) == " ".join(CASES["macros"].split())
