"""Each forge's own addresses, from a real remote or from mkdocs.yml."""

from pathlib import Path

import pytest

from helpers import Repo
from mkdocs_rebasely._pages.forge import Forge
from mkdocs_rebasely._pages.hosting import Hosting

AZURE = "https://dev.azure.com/o/p/_git/r"
SERVER = "https://git.example.com/projects/KEY/repos/r"
# A range, one line, the top folder, the editor and a commit.
PAGES = {
    "https://github.com/a/b": (
        "/blob/main/x%20%26%23.ts#L1-L2 /blob/main/x%20%26%23.ts#L3 /tree/main /edit/main/x%20%26%23.ts /commit/c"
    ),
    "https://gitlab.example.com/scm/a/b": (
        "/-/blob/main/x%20%26%23.ts#L1-2 /-/blob/main/x%20%26%23.ts#L3 /-/tree/main /-/edit/main/x%20%26%23.ts /-/commit/c"
    ),
    "https://codeberg.org/a/b": (
        "/src/branch/main/x%20%26%23.ts#L1-L2 /src/branch/main/x%20%26%23.ts#L3 /src/branch/main /_edit/main/x%20%26%23.ts /commit/c"
    ),
    "https://bitbucket.org/a/b": (
        "/src/main/x%20%26%23.ts#lines-1:2 /src/main/x%20%26%23.ts#lines-3 /src/main /src/main/x%20%26%23.ts?mode=edit /commits/c"
    ),
    SERVER: "/browse/x%20%26%23.ts?at=main#1-2 /browse/x%20%26%23.ts?at=main#3 /browse/?at=main none /commits/c",
    AZURE: (
        "?path=/x%20%26%23.ts&version=GBmain&line=1&lineEnd=3&lineStartColumn=1&lineEndColumn=1 "
        "?path=/x%20%26%23.ts&version=GBmain&line=3&lineEnd=4&lineStartColumn=1&lineEndColumn=1 "
        "?path=/&version=GBmain none /commit/c"
    ),
    "https://git.sr.ht/~a/b": (
        "/tree/main/item/x%20%26%23.ts#L1-2 /tree/main/item/x%20%26%23.ts#L3 /tree/main none /commit/c"
    ),
}


def base_with_remote(repo, remote):
    repo.note("a").git("remote", "add", "origin", remote)
    return repo.knowledge().bases[0]


@pytest.mark.parametrize("url", PAGES)
def test_each_forge_has_its_own_addresses(repo, url):
    forge, name = Forge.of(base_with_remote(repo, url)), "x &#.ts"
    found = [
        forge.file(name, "L1-L2"),
        forge.file(name, "L3"),
        forge.file("."),
        forge.edit(name),
        forge.commit("c"),
    ]
    assert found == ["" if each == "none" else url + each for each in PAGES[url].split()]
    assert forge.file("README.md", "a b") == f"{forge.file('README.md')}#a%20b"


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://o@dev.azure.com/o/p/_git/r", AZURE),
        ("git@ssh.dev.azure.com:v3/o/p/r", AZURE),
        ("https://me@git.example.com/scm/key/r.git", SERVER),
        ("ssh://git@git.example.com:7999/key/r.git", SERVER),
        ("https://example.com/code/scm/~me/r.git", "https://example.com/code/users/me/repos/r"),
        ("git@bitbucket.example.com:key/r.git", "https://bitbucket.example.com/projects/KEY/repos/r"),
        ("git@git.sr.ht:~a/b", "https://git.sr.ht/~a/b"),
    ],
)
def test_a_clone_address_leads_to_the_site(repo, remote, url):
    assert Forge.of(base_with_remote(repo, remote)).url == url


@pytest.mark.parametrize(
    ("repo_url", "edit_uri", "address"),
    [
        ("https://token@github.com/a/b.git", "", "https://github.com/a/b/blob/main/x"),
        (f"{SERVER}/browse/", "", f"{SERVER}/browse/x?at=main"),
        ("https://git.sr.ht/~a/b", "tree/v/2/item/docs/", "https://git.sr.ht/~a/b/tree/v/2/item/x"),
        ("https://github.com/a/b/tree/dev/src", "", "https://github.com/a/b/blob/dev/x"),
        ("https://github.com/a/tree/tree/v/2/.rebasely/", "", "https://github.com/a/tree/blob/v/2/x"),
        ("https://gitlab.com/a/b/c/-/tree/dev", "", "https://gitlab.com/a/b/c/-/blob/dev/x"),
        ("https://gitlab.com/a/b/src/c", "", "https://gitlab.com/a/b/src/c/-/blob/main/x"),
        ("https://codeberg.org/a/b/src/branch/dev/y", "", "https://codeberg.org/a/b/src/branch/dev/x"),
        (f"{SERVER}/browse/src", "", f"{SERVER}/browse/x?at=main"),
        ("javascript://a/b", "", ""),
        ("", "", ""),
    ],
)
def test_the_sites_own_settings(repo, repo_url, edit_uri, address):
    hosting = Hosting(repo.root, Path(repo.root, "docs"), repo_url, edit_uri)
    assert hosting.forge(base_with_remote(repo, "work:a/b")).file("x") == address


def test_lines_of_a_rendered_file_open_its_source(repo):
    base = base_with_remote(repo, "https://github.com/a/b")
    urls = ("", "https://gitlab.com/a/b", "https://codeberg.org/a/b")
    ends = [Forge.of(base, url).file("CHANGES.md", "L2").partition("CHANGES.md")[2] for url in urls]
    assert ends == ["?plain=1#L2", "?plain=1#L2", "?display=source#L2"]


def test_a_file_in_a_submodule_is_on_its_own_forge(repo):
    inner = Repo(repo.root / "lib").write({"a.ts": ""})
    inner.git("remote", "add", "origin", "git@codeberg.org:c/d.git")
    commit = inner.commit()
    Repo(repo.root / "local").write({"a.ts": ""}).commit()
    forge = Forge.of(base_with_remote(repo, "https://github.com/a/b"))
    assert forge.file("lib/a.ts", "L1") == f"https://codeberg.org/c/d/src/commit/{commit}/a.ts#L1"
    assert forge.file("lib") == f"https://codeberg.org/c/d/src/commit/{commit}"
    assert forge.file("local/a.ts") == forge.edit("lib/a.ts") == ""
