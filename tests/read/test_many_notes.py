"""A large base is parsed by several processes."""

import os

import pytest

from mkdocs_rebasely._read import parallel


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)


def test_another_process_takes_a_share(two_cores):
    assert len(set(parallel.map_in_parallel(os.getpid, [()] * 400))) == 2
    assert parallel.map_in_parallel(abs, [(-n,) for n in range(400)]) == list(range(400))


@pytest.mark.parametrize("command", [("no-such-program",), ("git", "no-such-command")])
def test_the_work_is_done_even_if_the_helper_fails(two_cores, monkeypatch, command):
    monkeypatch.setattr(parallel, "_HELPER", command)
    assert parallel.map_in_parallel(os.getpid, [()] * 400) == [os.getpid()] * 400


def test_notes_come_back_whole_and_no_module_of_the_repository_is_run(repo, two_cores, monkeypatch):
    for n in range(320):
        repo.note(f"n{n:03}", f"First. See [[n{n + 1:03}]].")
    repo.note("a-deep", ">" * 200).write({"pickle.py": "open('ran', 'w')"})
    monkeypatch.chdir(repo.root)
    knowledge = repo.knowledge()
    second = knowledge.resolver.note("n001", None)
    (backlink,) = knowledge.backlinks(second)
    assert knowledge.targets(backlink.source)[backlink.sentence[1]] is second
    assert [(each.rule, each.subject) for each in repo.findings()] == [
        ("limit", "a-deep"),
        ("missing-note", "n320"),
    ]
    assert not (repo.root / "ran").exists()
