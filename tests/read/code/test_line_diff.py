"""The diff of two lists of lines, short or long."""

import difflib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mkdocs_rebasely._read.code.files.line_diff import MAX_DIFFLIB_LINES, LineMatcher
from mkdocs_rebasely._read.code.files.unified_diff import unified_diff
from mkdocs_rebasely._repo.git import Git, GitMissingError

ROWS = [f"{number},open" for number in range(2 * MAX_DIFFLIB_LINES)]
EVERY_OTHER_CHANGED = [f"{row}ed" if number % 2 else row for number, row in enumerate(ROWS)]
SHORT_FILES = st.lists(st.sampled_from(["a", "b", "", "@@ -1 +1 @@", "-c"]), max_size=20)


def changes(old, new):
    """The opcodes that change something, once it is shown that all of them make the new lines."""
    opcodes, rebuilt = LineMatcher(old, new).get_opcodes(), []
    for tag, old_start, old_end, new_start, new_end in opcodes:
        rebuilt += old[old_start:old_end] if tag == "equal" else new[new_start:new_end]
    assert rebuilt == new
    return [opcode for opcode in opcodes if opcode[0] != "equal"]


@given(SHORT_FILES, SHORT_FILES)
def test_a_short_diff_is_spelled_as_difflib_spells_it(old, new):
    assert list(unified_diff(old, new, "a", "b")) == list(
        difflib.unified_diff(old, new, "a", "b", lineterm="")
    )


@pytest.mark.parametrize("new", [ROWS, EVERY_OTHER_CHANGED, ["id", *ROWS], ROWS[1:-1], [*ROWS, "end"], []])
def test_a_long_diff_is_spelled_as_difflib_spells_it(new):
    expected = list(difflib.unified_diff(ROWS, new, "a", "b", lineterm=""))
    assert list(unified_diff(ROWS, new, "a", "b")) == expected


@pytest.mark.parametrize("distinct_lines", [2, 10, 300, 100_000])
def test_a_few_edits_to_a_long_file_give_a_small_diff_however_its_lines_repeat(distinct_lines):
    chance = random.Random(distinct_lines)
    old = [str(chance.randrange(distinct_lines)) for _ in range(3000)]
    new = old.copy()
    for _ in range(20):
        new.insert(chance.randrange(len(new)), chance.choice(old))
        del new[chance.randrange(len(new))]
    assert 0 < sum(old_end - old_start for _, old_start, old_end, _, _ in changes(old, new)) <= 20


def test_no_setting_of_git_changes_a_diff(tmp_path, monkeypatch):
    new = ["id", *EVERY_OTHER_CHANGED[:50], *ROWS[60:]]
    expected = changes(ROWS, new)
    (tmp_path / "attributes").write_text("* -diff\n")
    (tmp_path / "config").write_text(
        f"[core]\nattributesFile = {(tmp_path / 'attributes').as_posix()}\nautocrlf = true\n"
        "[color]\nui = always\n[diff]\nexternal = false\ninterHunkContext = 9\nalgorithm = patience\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_DIFF_OPTS", "--unified=5")
    assert changes(ROWS, new) == expected


def test_the_diff_is_still_true_if_git_fails(monkeypatch):
    def fail(*_):
        raise GitMissingError

    monkeypatch.setattr(Git, "run", fail)
    assert changes(ROWS, ["id", *ROWS]) == [("replace", 0, len(ROWS), 0, len(ROWS) + 1)]
