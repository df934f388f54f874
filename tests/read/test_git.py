"""Git is asked safely, by few processes, and none outlives its use."""

import os
import sys

import pytest

from helpers import Repo
from mkdocs_rebasely._repo.git import Git, GitError


@pytest.fixture
def processes(monkeypatch):
    """The git processes that were really started."""
    started, start = [], Git._start

    def record(self, *arguments):
        # Holding the wrapper keeps the garbage collector from ending a process that we failed to end.
        wrapper = start(self, *arguments)
        started.append((wrapper, wrapper.proc))
        return wrapper

    monkeypatch.setattr(Git, "_start", record)
    return started


def running(processes):
    return sum(process.poll() is None for _, process in processes)


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
def test_one_process_reads_any_file_of_any_commit(tmp_path, processes, algorithm):
    repo = Repo(tmp_path, git=False)
    repo.git("init", f"--object-format={algorithm}")
    contents = [b"", b"no line end", b"\0\xff\r\n" * 50_000]
    commits = [repo.write({"a é.bin": each}).commit() for each in contents]
    with Git(repo.root).reader() as read:
        assert [read(f"{commit}:a é.bin") for commit in commits] == contents
        assert len(processes) == running(processes) == 1
        for name in ("HEAD:gone", "HEAD:a b", "HEAD:a\nb"):
            with pytest.raises(GitError, match="missing"):
                read(name)
        assert read("HEAD~:a é.bin") == contents[1]
    assert running(processes) == 0


def test_comparing_many_notes_takes_no_more_processes_and_leaves_none(repo, processes):
    counts = []
    for notes in (1, 30):
        for number in range(notes):
            repo.note(f"note-{number}", f"One of {notes}.")
        repo.commit()
        processes.clear()
        repo.note("note-0", "Edited.").knowledge(compare_to="HEAD")
        counts.append(len(processes))
        assert running(processes) == 0
    assert counts[0] == counts[1]


def test_bases_share_their_repositorys_processes(repo, processes):
    roots = [f"services/s{number}" for number in range(8)]
    for root in roots:
        repo.note("a", type="concept", folder=f"{root}/.rebasely/kb", describes=["src/**"])
    repo.commit()
    repo.write({"services/s1/src/a.ts": ""}).commit()
    repo.knowledge(bases=roots[:2])
    few = len(processes)
    bases = repo.knowledge(bases=roots).bases
    assert len(processes) == 2 * few
    assert [base.state(base.notes[0]) for base in bases] == ["fresh", "stale", *["fresh"] * 6]


def test_a_hooks_variables_are_neither_followed_nor_lost(repo, tmp_path, monkeypatch):
    commit, other = repo.commit(), Repo(tmp_path / "other")
    for name, path in {"GIT_DIR": ".git", "GIT_WORK_TREE": ".", "GIT_INDEX_FILE": ".git/index"}.items():
        monkeypatch.setenv(name, str(other.root / path))
    git = Git(repo.root)
    assert (git.answer("rev-parse", "HEAD"), git.answer("ls-files")) == (commit, ".gitignore")
    with git.reader() as read:
        assert read("HEAD:.gitignore") == b"site/\n"
    assert os.environ["GIT_DIR"] == str(other.root / ".git")


def test_reading_writes_no_index_and_runs_no_file_monitor(repo):
    repo.note("a").commit()
    repo.git("config", "core.fsmonitor", "touch monitored #")
    os.utime(repo.root / ".rebasely/kb/guides/a.md", (1, 1))
    index = (repo.root / ".git/index").read_bytes()
    assert repo.knowledge(compare_to="HEAD").bases[0].history.last_edits
    assert (repo.root / ".git/index").read_bytes() == index and not (repo.root / "monitored").exists()


def test_gitpython_is_imported_only_when_git_is_needed(tmp_path):
    script = "import sys, mkdocs_rebasely._plugin, mkdocs_rebasely._cli; print('git' in sys.modules)"
    assert Repo(tmp_path, git=False).run(sys.executable, "-c", script).stdout == "False\n"
