"""The change in the terminal and in a pull request comment."""

import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from branches import FLOW, SYSTEM, diff, flow, rich_change, system
from mkdocs_rebasely._write.changes.comment import _literal

HOSTILE = "@evil <b>evil</b> [evil](//a.test) ``` `evil #1 \x1b[2J ##[evil] :evil:"
MARKDOWN = MarkdownIt("commonmark")


@pytest.fixture(scope="module")
def rich(tmp_path_factory):
    return rich_change(tmp_path_factory.mktemp("rich"))


def rendered(markdown):
    return BeautifulSoup(MARKDOWN.render(markdown), "html.parser")


def test_the_text_for_the_terminal(rich):
    commit = rich.git("rev-parse", "--short=7", "main")

    assert (
        diff(rich, "text")
        == f"""\
Changes since {commit}, the merge base with main

Flow "An upload" (changed)
  removed    former step 3, api -> cache: "look for a copy"
  rerouted   step 3, api -> jobs: "count the upload" (was api -> ledger)
  relabelled step 4, api -> browser: "201 Created" (was "200 OK")
  added      step 5, jobs -> blobs: "scan the file"
  moved      step 6, api -> ledger: "write the audit row" (was step 1)

Map
  changed    component blobs: description from nothing to "Files."
  added      component jobs: "external"
  removed    component cache: "external"
  changed    connection api -> blobs: via from "r2" to "s3"
  added      connection api -> jobs: via "queue"
  removed    connection api -> cache: via "kv"

What the map lacks
  no component has the code in src: src/get.ts:1

Decisions that changed status
  0001-kv: from "accepted" to "superseded" by 0003-jobs

Notes
  added      "0003 jobs", .rebasely/kb/decisions/0003-jobs.md
  removed    "Obsolete", .rebasely/kb/guides/obsolete.md

Concepts whose code changed while the note did not
  storage: src/put.ts

.rebasely/kb/decisions/0002-r2.md:9: warning[rewritten-decision]: the decision had been accepted by \
commit {commit}, and its text has changed since
    hint: Restore its text, and say what is new in a decision that supersedes it.
"""
    )


def test_markdown_marks_by_word_and_colour(rich):
    comment = rendered(diff(rich, "markdown"))

    steps, map_ = (each.get_text() for each in comment.select("code.language-mermaid"))
    marked = re.findall(r"rect (rgba.*)\n *autonumber (\w+)\n.*: ([A-Z]+)<br/>", steps)
    assert [each[1:] for each in marked] == [
        *(("off", "REMOVED"), ("3", "REROUTED"), ("4", "RELABELLED"), ("5", "ADDED"), ("6", "MOVED"))
    ]
    assert len({colour for colour, _, _ in marked}) == 5
    assert [map_.count(word) for word in ("ADDED", "REMOVED", "CHANGED", "linkStyle", "click")] == [
        2,
        2,
        2,
        3,
        0,
    ]
    assert "rewritten-decision" in comment.li.get_text()


def test_the_users_text_stays_text(repo):
    odd = HOSTILE.replace("/", "")
    repo.note(f"0001-{odd}", type="decision").note("0002-b", type="decision")
    repo.note(odd, type="concept", describes=["src/**"])
    repo.write({SYSTEM: system(api={}), FLOW: flow(("browser", "api", HOSTILE))}).commit()
    repo.git("branch", "@evil`<b>")
    repo.note(f"0001-{odd}", "More.", type="decision", title=HOSTILE)
    repo.note("0002-b", type="decision", status=HOSTILE, superseded_by=HOSTILE)
    components = {
        HOSTILE: {"talks_to": [{"to": "api", "via": HOSTILE}]},
        "api": {"description": f"\n\n# {HOSTILE}"},
    }
    repo.write(
        {SYSTEM: system(**components), FLOW: flow(("api", HOSTILE, HOSTILE), title=HOSTILE), f"src/{odd}": ""}
    )

    text, markdown = (diff(repo, format, "@evil`<b>") for format in ("text", "markdown"))

    for output in (text, markdown):
        assert output.count("@evil") > 12
        assert not re.search(r"\x1b|##\[", output)
    comment = rendered(markdown)
    assert {each.name for each in comment.find_all()} == {"h2", "h3", "ul", "li", "strong", "code", "pre"}
    assert len(comment.select("code.language-mermaid")) == 2
    for code in comment.select("code"):
        code.decompose()
    assert "evil" not in str(comment)


@given(st.text("`\\ \n*<>[]@a#~|&"))
def test_any_text_is_one_code_span(text):
    [paragraph] = MARKDOWN.parseInline(f"{_literal(text)}, {_literal(text)}")

    assert [each.type for each in paragraph.children] == ["code_inline", "text", "code_inline"]
    assert paragraph.children[0].content.strip() == " ".join(text.split()).replace("##[", "##\\[")


def test_a_huge_change_fits_a_comment(repo):
    repo.note("0001-a", type="decision").commit()
    steps = [("browser", "api", f"{number}{'概要!' * 25}") for number in range(60)]
    repo.write({FLOW.replace("upload", f"flow-{number}"): flow(*steps) for number in range(6)})
    repo.write({SYSTEM: system(**{f"c{number}": {"talks_to": ["c0"]} for number in range(600)})})
    repo.write({".rebasely/kb/decisions/0001-a.md": None}).note("added")

    markdown = diff(repo, "markdown")

    comment = rendered(markdown)
    assert 50_000 < len(markdown.encode()) < 65_536
    assert [each.get_text() for each in comment.select("h3")][-2:] == ["Map", "Notes"]
    assert "rewritten-decision" in markdown
    assert comment.select("code.language-mermaid")
    assert comment.select("em")[-1].get_text().startswith("Shortened")
