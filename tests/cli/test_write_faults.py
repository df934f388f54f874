"""The commands that edit notes, when they are killed, run at once, or an editor saves meanwhile."""

import itertools
import os
import signal
import subprocess
import sys

import click.core
import pytest
from click.testing import CliRunner

from crawl import files_of
from helpers import PROGRAMS
from mkdocs_rebasely._cli import main

GUIDES = ".rebasely/kb/guides"
# Runs the real command, and sends it a signal just before its nth rename or deletion.
INTERRUPTED = """
import itertools, os, sys
from mkdocs_rebasely._cli import main

number, step, steps = int(sys.argv[1]), int(sys.argv[2]), itertools.count()

def interrupt(event, arguments):
    if event in ("os.rename", "os.remove", "shutil.rmtree") and ".rebasely" in str(arguments[0]):
        if next(steps) == step:
            os.kill(os.getpid(), number)

sys.addaudithook(interrupt)
main(sys.argv[3:])
"""


def interrupted(repo, number, step, *arguments):
    command = [sys.executable, "-c", INTERRUPTED, str(int(number)), str(step), *arguments]
    return subprocess.Popen(
        command, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def finished(process):
    output, _ = process.communicate(timeout=120)
    return process.returncode, output


def contents(repo):
    return {name: content for name, content in files_of(repo.root).items() if not name.startswith(".git/")}


def restore(repo):
    repo.git("restore", ".")
    repo.git("clean", "--force", "-d")


@pytest.fixture
def linked(repo):
    repo.note("old", "The text.").note("a", "[[old]] [[b]]").note("b", "[[old]]").commit()
    return repo


def test_a_move_that_is_killed_at_any_step_finishes_when_it_is_run_again(linked):
    assert linked.cli("mv", "old", "new").code == 0
    expected = contents(linked)
    for step in itertools.count():
        restore(linked)
        code, _ = finished(interrupted(linked, signal.SIGKILL, step, "mv", "old", "new"))
        assert any(b"The text." in content for content in files_of(linked.root / GUIDES).values())
        assert "staging" not in linked.git("status", "--short")
        assert (linked.cli("mv", "old", "new").code, contents(linked)) == (0, expected), step
        if code == 0:
            break
    assert step >= 5


def test_a_file_that_was_renamed_by_hand_does_not_pass_for_a_finished_move(linked):
    (linked.root / GUIDES / "old.md").rename(linked.root / GUIDES / "new.md")
    assert linked.cli("mv", "old", "new").code == linked.cli("mv", "typo", "new").code == 2


def test_another_command_undoes_a_killed_one_and_keeps_what_was_edited_since(linked):
    finished(interrupted(linked, signal.SIGTERM, 3, "mv", "old", "new"))
    linked.note("b", "[[old]], and more.")
    assert "`mv old new` was interrupted" in linked.cli("new", "guide", "C").stderr
    assert linked.git("status", "--short").split() == ["M", f"{GUIDES}/b.md", "??", f"{GUIDES}/c.md"]
    assert "and more" in (linked.root / GUIDES / "b.md").read_text()


def test_a_file_that_is_saved_meanwhile_is_kept_and_nothing_else_changes(linked):
    process = interrupted(linked, signal.SIGSTOP, 1, "mv", "old", "new")
    os.waitpid(process.pid, os.WUNTRACED)
    linked.note("b", "[[old]], and more.")
    process.send_signal(signal.SIGCONT)
    code, output = finished(process)
    assert code == 2 and "b.md was changed while this command ran" in output
    assert linked.git("status", "--short", "--ignored").split() == ["M", f"{GUIDES}/b.md"]


def test_commands_that_start_at_once_take_turns(linked):
    commands = [["mv", "old", "new"], ["mv", "b", "c"], *(["new", "decision", title] for title in "xyz")]
    processes = [
        subprocess.Popen([PROGRAMS / "mkdocs-rebasely", *command], cwd=linked.root, stdout=subprocess.PIPE)
        for command in commands
    ]
    assert [finished(process)[0] for process in processes] == [0] * len(commands)
    assert "[[new]] [[c]]" in (linked.root / GUIDES / "a.md").read_text()
    assert [note.number for note in linked.knowledge().bases[0].notes if note.number] == [
        "0001",
        "0002",
        "0003",
    ]


def test_an_export_into_gits_folder_is_refused(linked):
    before = files_of(linked.root)
    assert [linked.cli("export", folder).code for folder in (".git", ".git/out")] == [2, 2]
    assert files_of(linked.root) == before and not (linked.root / ".git/out").exists()


@pytest.mark.parametrize(("command", "is_expanded"), [("new", False), ("context", True)])
def test_on_windows_only_a_command_that_takes_files_has_its_wildcards_expanded(
    monkeypatch, command, is_expanded
):
    given = {}
    monkeypatch.setattr(click.core.Command, "main", lambda self, **options: given.update(options))
    monkeypatch.setattr(sys, "argv", ["mkdocs-rebasely", command])
    CliRunner().invoke(main)
    assert given["windows_expand_args"] is is_expanded
