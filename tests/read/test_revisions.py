"""A revision that can't be compared with is an error that gives the fix."""

import re
import shlex

import pytest

from branches import changes, invoke, marks
from helpers import Repo


def refusal(repo, revision="main"):
    result = invoke(repo, "diff", f"--base={revision}")
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def apply_fix(repo, message):
    repo.git(*shlex.split(re.search("`git ([^`]+)`", message)[1]))


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("origin"))
    start = repo.note("setup", "Old.").commit()
    repo.note("theirs").commit()
    repo.git("switch", "--quiet", "--create", "topic", start)
    repo.note("setup", "New.").commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    return repo


def clone(origin, folder, *flags):
    origin.git("clone", "--quiet", *flags, origin.root.as_uri(), folder)
    return Repo(folder, git=False)


@pytest.mark.parametrize(
    "revision",
    [
        "nowhere",
        "--output=x",
        "--all",
        "-h",
        "main..topic",
        "^main",
        "main\ntopic",
        "@{upstream}",
        "HEAD:.rebasely",
        "0" * 40,
    ],
)
def test_an_unknown_revision(origin, revision):
    assert "git knows no such commit. Name one branch, tag or commit" in refusal(origin, revision)
    assert origin.git("status", "--porcelain") == ""


def test_an_empty_revision(origin):
    assert "`--base` is empty" in refusal(origin, "")


def test_a_tag_and_an_ancestor_serve(origin):
    origin.git("tag", "--annotate", "--message=First", "v1", "main")

    assert marks(changes(origin, "v1")["notes"], "id") == {"setup": "edited"}
    assert changes(origin, "HEAD~1") == changes(origin, "v1")


def test_a_branch_that_only_the_remote_has(origin, tmp_path):
    assert "Did you mean `origin/main`?" in refusal(clone(origin, tmp_path))


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--depth=1"], "this shallow clone has no such commit"),
        (["--depth=1", "--no-single-branch"], "this shallow clone lacks its merge base"),
        (["--filter=blob:none"], "made with `--filter`"),
        (["--filter=tree:0"], "made with `--filter`"),
    ],
)
def test_the_fix_for_a_partial_clone_works(origin, tmp_path, flags, reason):
    repo = clone(origin, tmp_path, *flags)

    message = refusal(repo, "origin/main")

    assert reason in message
    apply_fix(repo, message)
    assert marks(changes(repo, "origin/main")["notes"], "id") == {"setup": "edited"}


def test_no_commits_and_then_no_merge_base(repo):
    repo.note("setup").commit()
    repo.git("checkout", "--quiet", "--orphan", "apart")

    assert "no commits" in refusal(repo)
    repo.commit("Another start")
    assert "no merge base" in refusal(repo)


def test_no_repository(tmp_path):
    assert "is not in a git repository" in refusal(Repo(tmp_path, git=False).note("setup"))


def test_no_git(origin, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    assert "Install git" in refusal(origin)


def test_it_fails_a_build_and_a_check_of_the_notes(repo):
    repo.note("setup").configure({"compare_to": "nowhere"}).commit()

    result = repo.mkdocs("build")

    assert result.code != 0
    assert "Can't compare with `nowhere`" in result.output
    assert invoke(repo, "kb", "check", root=None).exit_code == 2
