"""`export` when the machine fails it: a kill, a rival run, a full disk, a folder that can't be read."""

import itertools
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
from functools import partial

import pytest
from click.testing import CliRunner

from crawl import files_of
from helpers import PROGRAMS
from mkdocs_rebasely._cli import main

# Runs the real command, and sends it a signal just before its nth rename or deletion within the export.
INTERRUPTED = """
import itertools, os, sys
from mkdocs_rebasely._cli import main

number, step, steps = int(sys.argv[1]), int(sys.argv[2]), itertools.count()

def interrupt(event, arguments):
    if event in ("os.rename", "os.remove") and "/out/" in str(arguments[0]) and next(steps) == step:
        os.kill(os.getpid(), number)

sys.addaudithook(interrupt)
main(["export", "out"])
"""


def start_interrupted(repo, number, step):
    command = [sys.executable, "-c", INTERRUPTED, str(int(number)), str(step)]
    return subprocess.Popen(command, cwd=repo.root, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def export(repo, folder):
    result = CliRunner().invoke(main, ["export", str(repo.root / folder), "--root", str(repo.root)])
    assert result.exit_code == 0, result.output
    return files_of(repo.root / folder)


@pytest.fixture
def before(repo):
    """The files of an export, since which a note was edited, one added and one deleted."""
    files = export(repo.note("setup").note("old"), "out")
    repo.note("setup", "Second.").note("new").write({".rebasely/kb/guides/old.md": None})
    return files


def test_a_run_killed_at_any_step_leaves_whole_files_and_the_next_recovers(repo, before):
    out, second = repo.root / "out", export(repo, "second")
    third = export(repo.note("setup", "Third.").note("new", "Third."), "third")
    for step in itertools.count():
        shutil.rmtree(out)
        repo.write({f"out/{name}": content for name, content in before.items()})
        code = start_interrupted(repo.note("setup", "Second.").note("new"), signal.SIGKILL, step).wait()
        pages = {name: content for name, content in files_of(out).items() if not name.startswith(".")}
        assert all(content in (before.get(name), second.get(name)) for name, content in pages.items())
        assert export(repo.note("setup", "Third.").note("new", "Third."), "out") == third
        if code == 0:
            break
    assert step > 5


def test_ctrl_c_puts_everything_back(repo, before):
    assert start_interrupted(repo, signal.SIGINT, 4).wait() == 1
    assert files_of(repo.root / "out") == before


def test_a_second_run_waits_for_the_first(repo, before):
    first = start_interrupted(repo, signal.SIGSTOP, 2)
    os.waitpid(first.pid, os.WUNTRACED)
    halfway = files_of(repo.root / "out")
    try:
        repo.note("setup", "Third.")
        second = subprocess.Popen([PROGRAMS / "mkdocs-rebasely", "export", "out"], cwd=repo.root)
        # An export to another folder, started later, gives the second run the time that it would need.
        assert repo.cli("export", "third").code == repo.cli("export", "third").code == 0
        assert second.poll() is None and files_of(repo.root / "out") == halfway
    finally:
        first.send_signal(signal.SIGCONT)
    assert first.wait() == second.wait() == 0
    assert files_of(repo.root / "out") == files_of(repo.root / "third")


def test_a_full_disk_changes_nothing_and_a_rerun_recovers(repo, before):
    repo.note("setup", "Many words. " * 1000)
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (8000, 8000))
    command = [PROGRAMS / "mkdocs-rebasely", "export", "out"]
    done = subprocess.run(command, cwd=repo.root, preexec_fn=limit, capture_output=True, text=True)
    assert done.returncode == 2 and "setup.md can't be written" in done.stderr
    assert files_of(repo.root / "out") == before
    assert export(repo, "out") == export(repo, "fresh")


@pytest.mark.parametrize(
    ("mode", "options"),
    [(0, {}), (0o111, {"fail_on_error": False}), (0o444, {"checks": {"unreadable": "ignore"}})],
)
@pytest.mark.parametrize(
    "folder",
    [".rebasely/kb", ".rebasely/kb/guides", ".rebasely/architecture", ".rebasely/workflows", "docs/more"],
)
def test_a_folder_that_cannot_be_read_loses_no_page(repo, folder, mode, options):
    repo.note("setup").write(
        {
            "docs/more/page.md": "# More\n",
            ".rebasely/architecture/system.yaml": "components: {pager: {kind: external}}\n",
            ".rebasely/workflows/ci.yml": "on: push\njobs: {test: {}}\n",
        }
    )
    assert repo.configure(options).cli("export", "out").code == 0
    pages = files_of(repo.root / "out").keys()
    (repo.root / folder).chmod(mode)
    result = repo.limited("mkdocs-rebasely", "export", "out")
    (repo.root / folder).chmod(0o755)
    assert re.search("can't be|Permission denied", result.output)
    assert files_of(repo.root / "out").keys() >= pages
    (repo.note("other").root / ".rebasely/kb/guides/setup.md").unlink()
    assert repo.cli("export", "out").code == 0 and not (repo.root / "out/kb/guides/setup.md").exists()
