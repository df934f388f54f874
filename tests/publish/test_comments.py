"""Comments are left out, and so is whatever may be one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_rebasely._model.format import FormatRules
from mkdocs_rebasely._read.markdown import parse_markdown

COMMENTS = [
    "%% secret %%",
    "Some %%secret%% words.",
    "%%\nsecret\n%%",
    "%%\nsecret\n\n- secret\n\n    secret %%",
    "%% a ` secret %%",
    "> %% secret\n> secret %%",
    "    %% secret %%",
    "$$\na %% secret %%\n$$",
    "%%\n```\nsecret\n```\n%%",
    "<!-- secret\n\nsecret -->",
    "    <!-- secret -->",
    "A lone ` tick\n%% secret %%\nand ` another.",
]
STRAYS = [
    "Run %%time first.",
    "It is 100%% sure.",
    "A stray %% mark.",
    "%%",
    "It ends with %%",
    "A lone ` tick.",
]


def shown(text):
    body = parse_markdown(text, syntax=FormatRules("notes").syntax)
    return repr(body.blocks), bool(body.doubtful_comments)


@given(st.lists(st.sampled_from(COMMENTS), max_size=6))
def test_comments_that_pair_leave_all_else(comments):
    text, _ = shown("\n\nPublic.\n\n".join(["", *comments, ""]))
    assert "secret" not in text and text.count("Public.") == len(comments) + 1


@given(st.lists(st.sampled_from(COMMENTS), max_size=5), st.sampled_from(STRAYS), st.integers(0, 5))
def test_one_stray_mark_shows_no_comment_and_hides_nothing_in_silence(comments, stray, place):
    parts = [*comments[:place], stray, *comments[place:]]
    text, has_doubt = shown("\n\nPublic.\n\n".join(["", *parts, ""]))
    assert "secret" not in text
    assert has_doubt or text.count("Public.") == len(parts) + 1


@pytest.mark.parametrize("first", [*STRAYS[:3], "%% a ` tick %%", "%% one\n\n    two %%"])
def test_a_stray_mark_does_not_swallow_the_next_paragraph(first):
    text, _ = shown(f"{first}\n\nPublic.\n\n%% secret %%")
    assert ("Public." in text or first == STRAYS[2]) and "secret" not in text


@pytest.mark.parametrize("format_", ["notes", "adr"])
def test_comments_are_left_out_in_each_format_and_samples_are_not(repo, format_):
    notes = {
        "marks": "A %% secret %% kept.\n\n%%\nsecret\n%%",
        "indented": "A\n\n    <!-- secret -->\n\nkept",
        "open": "kept\n\n<!-- secret\n\nsecret",
        "values": "---\ntitle: kept %% secret\ndate: secret\ndeciders: secret %%\n---\n",
    }
    if format_ == "adr":
        notes["samples"] = "A\n\n    for %%i in (a) do %%i\n\n    <b><!-- kept --></b>"
    repo.write({f"v/0001-{name}.md": text.encode() for name, text in notes.items()})
    found = repo.knowledge(format=format_, root="v").base_of
    texts = [repr((note.title, note.details, note.body.blocks)) for note in found]
    assert len(texts) == len(notes) and all("kept" in text and "secret" not in text for text in texts)


def test_text_between_two_comments_on_one_line_is_not_lost_in_silence():
    text, has_doubt = shown("%% secret\nsecret %% Public. %% secret\nsecret %%")
    assert "secret" not in text and has_doubt


def test_the_doubt_is_reported_at_its_line(repo):
    repo.write({"a.md": "# A\n\nA stray %% mark.\n\n%%\nsecret\n%%\n"})
    (finding,) = repo.findings("held-back", format="notes")
    assert finding.line == 3 and "secret" not in finding.message
