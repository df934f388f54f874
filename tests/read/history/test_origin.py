import pytest

from mkdocs_rebasely._model.base import Origin
from mkdocs_rebasely._repo.git import Git
from mkdocs_rebasely._repo.origin import read_origin


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://example.com/team/app.git", "https://example.com/team/app"),
        ("https://user:p@ss@example.com/team/app.git/", "https://example.com/team/app"),
        ("https://user:12/ss@example.com/team/app.git", ""),
        ("https://user:pa/ss@example.com/team/app.git", ""),
        ("http://example.com:3000/team/app?token=secret", "http://example.com:3000/team/app"),
        ("ssh://git@example.com:2222/team/sub/app.git", "https://example.com/team/sub/app"),
        ("ssh://git@ssh.github.com:443/team/app.git", "https://github.com/team/app"),
        ("ssh://git@altssh.bitbucket.org:443/team/app.git", "https://bitbucket.org/team/app"),
        ("git@github.com-work:team/app.git", "https://github.com/team/app"),
        ("git@work.gitlab.com:team/app.git", "https://gitlab.com/team/app"),
        ("git@bitbucket.org_me:team/app.git", "https://bitbucket.org/team/app"),
        ("git@my-gitlab.com:team/app.git", "https://my-gitlab.com/team/app"),
        ("git@192.0.2.1:team/app.git", "https://192.0.2.1/team/app"),
        ("git@github-work:team/app.git", ""),
        ("git@github.com.work:team/app.git", ""),
        ("git@git.example.com-work:team/app.git", ""),
        ("git@ssh.dev.azure.com:v3/org/My%20Work/app", "https://dev.azure.com/org/My%20Work/_git/app"),
        ("org@vs-ssh.visualstudio.com:v3/org/work/app", "https://dev.azure.com/org/work/_git/app"),
        ("ssh://org@vs-ssh.visualstudio.com:22/work/_ssh/app", ""),
        ("git@example.com:team/app.git", "https://example.com/team/app"),
        ("example.com:/team/app", "https://example.com/team/app"),
        ("git://example.com/team/app", "https://example.com/team/app"),
        ('https://example.com/my app/"<b>', "https://example.com/my%20app/%22%3Cb%3E"),
        ("/srv/git/app.git", ""),
        ("../app", ""),
        ("file:///srv/git/app.git", ""),
        ("C:\\code\\app", ""),
        ("javascript://example.com/%0Af()", ""),
        ("helper::example.com/app", ""),
    ],
)
def test_web_address(repo, remote, url):
    repo.git("remote", "add", "origin", remote)
    assert read_origin(Git(repo.root)).url == url


def test_origin_wins_over_the_first_remote(repo):
    repo.git("remote", "add", "fork", "git@example.com:me/app")
    assert read_origin(Git(repo.root)).url == "https://example.com/me/app"
    repo.git("remote", "add", "origin", "git@example.com:team/app")
    assert read_origin(Git(repo.root)).url == "https://example.com/team/app"


def test_branch_in_order_of_preference(repo):
    def branch_after(*command):
        repo.git(*command)
        return read_origin(Git(repo.root)).branch

    repo.commit()
    repo.git("remote", "add", "origin", "git@example.com:team/app")
    assert branch_after("branch", "--move", "fix/a") == "fix/a"
    assert branch_after("branch", "other") == "fix/a"
    assert branch_after("checkout", "--detach") == ""
    assert branch_after("branch", "trunk") == "trunk"
    assert branch_after("branch", "main") == "main"
    assert branch_after("update-ref", "refs/remotes/origin/master", "HEAD") == "master"
    repo.git("update-ref", "refs/remotes/origin/release/2", "HEAD")
    assert branch_after("remote", "set-head", "origin", "release/2") == "release/2"


@pytest.mark.parametrize("ref", ["heads/trunk", "remotes/origin/trunk", "heads/release/2"])
def test_a_detached_checkout_takes_its_only_branch(repo, ref):
    repo.git("checkout", "--detach", repo.commit())
    repo.git("branch", "--delete", "main")
    repo.git("update-ref", f"refs/{ref}", "HEAD")
    assert read_origin(Git(repo.root)).branch == ref.removeprefix("heads/").removeprefix("remotes/origin/")


def test_without_git(repo, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert read_origin(Git(repo.root)) == read_origin(None) == Origin()
