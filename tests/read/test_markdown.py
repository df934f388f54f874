"""The tree of a note: where its nodes stand, and what is refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import places
from mkdocs_rebasely._model.nodes import Code, Container, inlines_of, leaves
from mkdocs_rebasely._read.markdown import parse_markdown

CONFLICT = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> topic\n"
SPANNED = ["`é`", "[[a]]", "[[a\\|b]]", "[x](a.md)", "![x](a.png)", "<!-- c -->"]
FRAMES = ["{0}", "## {0} ##", "> - {0}\n>   {1}", "1.\t{0}\n\t{1}", "- [x] {0}", "> [!TIP]\n> {0}\n{1}"]
FRAMES += [
    "| {0} | {1} |\n|-|-|\n| {1} | {1} |",
    "> {0} | {0}\n> --|--",
    "{0}  \n   {1}\n===",
    "[^n]\n\n[^n]: {0}",
]


def typed(source, span, first_line=1):
    lines = source.split("\n")[span.line - first_line : span.end_line - first_line + 1]
    return "\n".join([*lines[:-1], lines[-1][: span.end_column]])[span.column :]


phrases = st.lists(st.sampled_from([*SPANNED, "😀", "\\|", "&amp;", "*em*"]), max_size=4).map(
    lambda words: " ".join(["so", *words])
)


@settings(max_examples=300)
@given(st.sampled_from(FRAMES), phrases, phrases)
def test_code_links_and_comments_know_their_lines_and_columns(frame, first, second):
    source = frame.format(first, second)
    body = parse_markdown(source, 7)
    code = [each for leaf in leaves(body.blocks) for each in inlines_of(leaf) if isinstance(each, Code)]
    spans = {*body.hidden, *(each.span for each in (*code, *body.links))}
    expected = [each for each in SPANNED for _ in range(source.count(each))]
    assert sorted(typed(source, span, 7) for span in spans) == sorted(expected)


def test_blocks_know_their_lines_and_columns():
    def walk(blocks):
        for block in blocks:
            yield block
            yield from walk(block.children) if isinstance(block, Container) else ()

    source = "# A\n\n> 1. b\n>    c\n> 2. - d\n\n  ```\n  e\n  ```\n\n---\n"
    assert [typed(source, each.span) for each in walk(parse_markdown(source).blocks)] == [
        "# A",
        "> 1. b\n>    c\n> 2. - d",
        "1. b\n>    c\n> 2. - d",
        "1. b\n>    c",
        "b\n>    c",
        "2. - d",
        *["- d"] * 2,
        "d",
        "```\n  e\n  ```",
        "---",
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (CONFLICT, 8),
        (f"- item\n{CONFLICT}", 9),
        (f"<!--\n{CONFLICT}-->", 9),
        (CONFLICT.partition("\n")[2], 11),
        ("a\n||||||| base\nb", 9),
        ("```\n<<<<<<< HEAD\n```\n=======\nb\n>>>>>>> topic", 13),
        (f"```\n{CONFLICT}```", None),
        ("Title\n=======\n\n`<<<<<<< HEAD` and <<<<<<< in a line", None),
        (">>>>>>> seven quotes", None),
    ],
)
def test_conflict_markers_outside_code_are_unreadable(repo, text, line):
    findings = repo.note("a", text).findings()
    assert places(findings) == ([("unreadable", "a.md", line)] if line else [])
    assert all("Resolve the merge conflict" in each.hint for each in findings)


def test_a_conflict_is_refused_in_other_formats_too(repo):
    repo.write({"doc/adr/0001-a.md": f"# A\n\n{CONFLICT}".replace("\n", "\r\n").encode()})
    assert places(repo.findings(format="adr")) == [("unreadable", "0001-a.md", 3)]
