"""How a note is split into sentences, and what its backticks refer to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_rebasely._model.format import Syntax
from mkdocs_rebasely._model.mentions import Mentions
from mkdocs_rebasely._model.sentences import sentences_of
from mkdocs_rebasely._read.markdown import parse_markdown


def sentences(text, **syntax):
    return list(sentences_of(parse_markdown(text, 5, Syntax(**syntax))))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One. `a. B` is two,\ne.g. Here.", ["One.", "`a. B` is two, e.g. Here."]),
        ("**Bold.** Next [a. B](c.ts). Last", ["**Bold.**", "Next [a. B](c.ts).", "Last"]),
        ("> Quoted\n> on. Two.", ["Quoted on.", "Two."]),
        ("## Title\n\n1. [ ] First\n   - Inner. More", ["Title", "First", "Inner.", "More"]),
        ("| a | b |\n|--|--|\n| One. Two | `c` |", ["| a | b |", "| One. Two | `c` |"]),
        ("重试五次。然后停止。", ["重试五次。", "然后停止。"]),
        ("Text.[^a]\n\n```\nCode.\n```\n\n[^a]: Below.", ["Text.[^a]", "Below."]),
    ],
)
def test_sentences(text, expected):
    assert [sentence.text for sentence in sentences(text)] == expected


def test_no_comment_is_quoted():
    found = sentences(
        "One %% secret %% and <!-- secret --> two. %%\nsecret\n%% Three.", is_vault=True, has_html=True
    )
    assert [sentence.text for sentence in found] == ["One and two.", "Three."]


PIECES = [
    "One",
    "two",
    ". ",
    "`a.b`",
    "\n",
    "\n\n",
    "- ",
    "> ",
    "[x](y)",
    "[[z]]",
    "**",
    "# ",
    "| ",
    "\t",
    "é",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_span_holds_its_sentence(text):
    lines = text.split("\n")
    for sentence in sentences(text):
        line, column, end_line, end_column = sentence.span
        assert lines[line - 5][column] == sentence.text[0]
        assert lines[end_line - 5][end_column - 1] == sentence.text[-1]


@pytest.mark.parametrize(
    ("code", "line", "found"),
    [
        ("Box.put()", "box.put(1)", {"put"}),
        ("MAX = 5", "MAX = 6", {"MAX"}),
        ("MAX = 5", "MIN = 5", set()),
        ("5", "wait(0.5, 50, 5.1)", set()),
        ("5", "wait(5)", {"5"}),
        ('mode: "fast"', "run('fast')", {"fast"}),
        (";", "go();", set()),
        (";", 'split(";")', {";"}),
        ("src/api/index.ts", "api.index()", set()),
        ("npm run dev", "run(dev)", set()),
    ],
)
def test_what_backticks_match(code, line, found):
    assert Mentions.of([code]).in_text(line) == found
